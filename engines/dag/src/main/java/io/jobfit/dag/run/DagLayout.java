package io.jobfit.dag.run;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import java.io.IOException;
import java.util.Set;

/**
 * How a {@link RunHeader} and a {@link Dag} are stored, within their engine's run. A change raises
 * the version of each.
 */
public final class DagLayout {
  private DagLayout() {}

  public static void writeHeader(Encoder out, RunHeader run) throws IOException {
    out.text(run.cluster())
        .text(run.jobId())
        .text(run.name())
        .text(run.user())
        .text(run.queue())
        .text(run.family())
        .name(run.submitter())
        .name(run.status())
        .name(run.failure())
        .list(run.causes(), Encoder::name)
        .optional(run.submitMs(), Encoder::number)
        .number(run.startedMs())
        .flag(run.hasConf());
  }

  public static RunHeader readHeader(Decoder in) throws IOException {
    return new RunHeader(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Submitter.class),
        in.name(RunStatus.class),
        in.name(Failure.class),
        Set.copyOf(in.list(from -> from.name(Failure.class))),
        in.optional(Decoder::number),
        in.number(),
        in.flag());
  }

  public static void write(Encoder out, Dag dag) throws IOException {
    out.number(dag.durationMs())
        .list(dag.stages(), DagLayout::writeStage)
        .list(dag.executors(), DagLayout::writeExecutor)
        .list(dag.caches(), DagLayout::writeCache)
        .number(dag.omitted().stages());
    writeTotals(out, dag.omitted().succeeded());
    writeTotals(out, dag.omitted().wasted());
    out.number(dag.omitted().executors());
  }

  public static Dag read(Decoder in) throws IOException {
    return new Dag(
        in.number(),
        in.list(DagLayout::readStage),
        in.list(DagLayout::readExecutor),
        in.list(DagLayout::readCache),
        new Dag.Omitted(in.integer(), readTotals(in), readTotals(in), in.integer()));
  }

  private static void writeStage(Encoder out, Stage stage) throws IOException {
    out.number(stage.id())
        .number(stage.attempt())
        .text(stage.key())
        .text(stage.name())
        .number(stage.job())
        .list(stage.parents(), (to, id) -> to.number(id))
        .number(stage.submitMs())
        .number(stage.finishMs())
        .name(stage.status())
        .name(stage.partitioning())
        .number(stage.partitions());
    writeTotals(out, stage.succeeded());
    writeTotals(out, stage.wasted());
    out.list(stage.tasks(), DagLayout::writeTask)
        .list(stage.cachedIds(), (to, id) -> to.number(id))
        .optional(
            stage.scannedFiles(), (to, files) -> to.number(files.count()).number(files.bytes()));
  }

  private static Stage readStage(Decoder in) throws IOException {
    return new Stage(
        in.integer(),
        in.integer(),
        in.text(),
        in.text(),
        in.integer(),
        in.list(Decoder::integer),
        in.number(),
        in.number(),
        in.name(Stage.Status.class),
        in.name(Stage.Partitioning.class),
        in.integer(),
        readTotals(in),
        readTotals(in),
        in.list(DagLayout::readTask),
        in.list(Decoder::integer),
        in.optional(from -> new ScannedFiles(from.number(), from.number())));
  }

  private static void writeTask(Encoder out, Task task) throws IOException {
    out.number(task.index())
        .number(task.executor())
        .number(task.launchMs())
        .number(task.weight())
        .flag(task.succeeded())
        .flag(task.speculative())
        .name(task.failure());
    writeTotals(out, task.metrics());
  }

  private static Task readTask(Decoder in) throws IOException {
    return new Task(
        in.integer(),
        in.integer(),
        in.number(),
        in.integer(),
        in.flag(),
        in.flag(),
        in.name(Failure.class),
        readTotals(in));
  }

  private static void writeTotals(Encoder out, TaskTotals totals) throws IOException {
    out.number(totals.count())
        .number(totals.durationMs())
        .number(totals.runMs())
        .number(totals.cpuMs())
        .number(totals.gcMs())
        .number(totals.deserializeMs())
        .number(totals.fetchWaitMs())
        .number(totals.inputBytes())
        .number(totals.inputRecords())
        .number(totals.shuffleReadBytes())
        .number(totals.shuffleReadRecords())
        .number(totals.shuffleWriteBytes())
        .number(totals.outputBytes())
        .number(totals.memorySpillBytes())
        .number(totals.diskSpillBytes())
        .number(totals.peakExecutionBytes());
  }

  private static TaskTotals readTotals(Decoder in) throws IOException {
    return new TaskTotals(
        in.integer(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number());
  }

  private static void writeExecutor(Encoder out, Executor executor) throws IOException {
    out.text(executor.id())
        .text(executor.host())
        .number(executor.slots())
        .optional(executor.containerMb(), (to, mb) -> to.number(mb))
        .number(executor.startMs())
        .number(executor.endMs())
        .name(executor.loss())
        .number(executor.busyMs())
        .optional(executor.peakHeapBytes(), Encoder::number)
        .optional(executor.peakStorageBytes(), Encoder::number);
  }

  private static Executor readExecutor(Decoder in) throws IOException {
    return new Executor(
        in.text(),
        in.text(),
        in.integer(),
        in.optional(Decoder::integer),
        in.number(),
        in.number(),
        in.name(Failure.class),
        in.number(),
        in.optional(Decoder::number),
        in.optional(Decoder::number));
  }

  private static void writeCache(Encoder out, Cache cache) throws IOException {
    out.number(cache.id())
        .number(cache.partitions())
        .flag(cache.spillsToDisk())
        .optional(cache.memoryBytes(), Encoder::number)
        .optional(cache.partitionsInMemory(), (to, count) -> to.number(count))
        .number(cache.evictions());
  }

  private static Cache readCache(Decoder in) throws IOException {
    return new Cache(
        in.integer(),
        in.integer(),
        in.flag(),
        in.optional(Decoder::number),
        in.optional(Decoder::integer),
        in.integer());
  }
}
