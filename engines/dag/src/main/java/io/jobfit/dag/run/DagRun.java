package io.jobfit.dag.run;

import io.jobfit.contract.Stamps;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.Submitter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run of an engine that has stages and executors. */
public interface DagRun extends JobRun {
  RunHeader header();

  Dag dag();

  /** The value of one of the {@link Stamps} in its settings, or null. */
  @Nullable String stamp(String key);

  /** The memory of its executors and its driver, times their time; null if that is not known. */
  @Nullable Double gbSeconds();

  /** The values that it was given, as far as they are kept, by key. */
  Map<String, String> givenSettings();

  /** Whether its DAG has every stage that ran, each with its totals. */
  boolean hasAllStages();

  /** If not, as for a shell, a server or a stream, its length says nothing of its speed. */
  boolean isBatch();

  /** The task attempts that ended. */
  default int tasks() {
    return dag().succeeded().count() + dag().wasted().count();
  }

  @Override
  default double taskSeconds() {
    return (dag().succeeded().durationMs() + dag().wasted().durationMs()) / 1000.0;
  }

  @Override
  default double inputRecords() {
    return (double) dag().succeeded().inputRecords();
  }

  /** With the memory that it is charged for. */
  default RunSummary summary(@Nullable Double chargedGbSeconds, String path) {
    Dag dag = dag();
    TaskTotals all = dag.succeeded().plus(dag.wasted());
    Map<String, Long> counts = new HashMap<>();
    counts.put("tasks", (long) tasks());
    counts.put("stages", (long) dag.stages().size() + dag.omitted().stages());
    counts.put("executors", (long) dag.executors().size() + dag.omitted().executors());
    counts.put("input_bytes", all.inputBytes());
    counts.put("output_bytes", all.outputBytes());
    counts.put("shuffle_write_bytes", all.shuffleWriteBytes());
    counts.put("disk_spill_bytes", all.diskSpillBytes());
    counts.put("gc_time_millis", all.gcMs());
    // Spark 1 does not measure it.
    if (all.cpuMs() > 0) {
      counts.put("cpu_milliseconds", all.cpuMs());
    }
    int tasksKept = dag.stages().stream().mapToInt(stage -> stage.tasks().size()).sum();
    return RunSummary.of(this, null, tasksKept, chargedGbSeconds, counts, path);
  }

  @Override
  default String unitKey() {
    return family();
  }

  @Override
  default String execution() {
    return jobId();
  }

  @Override
  default @Nullable Long finishMs() {
    return status() == RunStatus.INCOMPLETE ? null : Long.valueOf(startMs() + dag().durationMs());
  }

  @Override
  default @Nullable Double taskGbSeconds() {
    if (gbSeconds() == null) {
      return null;
    }
    return dag().executors().stream()
        .mapToDouble(
            one -> Objects.requireNonNullElse(one.containerMb(), 0) / 1024.0 * one.seconds())
        .sum();
  }

  /** A vcore for each slot, and one for its master. */
  @Override
  default double vcoreSeconds() {
    return dag().durationMs() / 1000.0
        + dag().executors().stream().mapToDouble(one -> one.slots() * one.seconds()).sum();
  }

  @Override
  default String cluster() {
    return header().cluster();
  }

  @Override
  default String jobId() {
    return header().jobId();
  }

  @Override
  default String name() {
    return header().name();
  }

  @Override
  default String user() {
    return header().user();
  }

  @Override
  default String queue() {
    return header().queue();
  }

  @Override
  default String family() {
    return header().family();
  }

  @Override
  default Submitter submitter() {
    return header().submitter();
  }

  @Override
  default RunStatus status() {
    return header().status();
  }

  @Override
  default Failure failure() {
    return header().failure();
  }

  @Override
  default @Nullable Long submitMs() {
    return header().submitMs();
  }

  @Override
  default boolean hasConf() {
    return header().hasConf();
  }

  /** Why any of its jobs, task attempts or executors failed. */
  default Set<Failure> causes() {
    return header().causes();
  }

  @Override
  default Long launchMs() {
    return header().startedMs();
  }

  @Override
  default boolean suffered(Failure cause) {
    return failure() == cause || causes().contains(cause);
  }

  @Override
  default @Nullable String stamp() {
    return stamp(Stamps.RECOMMENDATION);
  }

  @Override
  default RunPurpose purpose() {
    return RunPurpose.ofStamp(stamp(Stamps.PURPOSE));
  }

  @Override
  default boolean canBeModelled() {
    return status() == RunStatus.SUCCEEDED
        && hasConf()
        && dag().succeeded().count() > 0
        && hasAllStages();
  }
}
