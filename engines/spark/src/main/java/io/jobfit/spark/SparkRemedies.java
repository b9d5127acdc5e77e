package io.jobfit.spark;

import io.jobfit.core.findings.FailureCause;
import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.findings.Fault;
import io.jobfit.dag.findings.Remedies;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.Unit;
import org.jspecify.annotations.Nullable;

/** What to do about an application's faults, given how it is set. */
record SparkRemedies(SparkRun run) implements Remedies {
  @Override
  public Remedy of(Fault fault, @Nullable Stage stage) {
    Stage.Partitioning partitioning =
        stage == null ? Stage.Partitioning.FIXED : stage.partitioning();
    boolean dynamic = run.settings().isOn(SparkSetting.DYNAMIC_ALLOCATION);
    return switch (fault) {
      case DATA_SKEW ->
          new Remedy(
              FixType.DATA,
              partitioning == Stage.Partitioning.FILE_SPLITS
                  ? "Write its input as files of like size, in a format that can be split."
                  : "Filter or salt the hot key. For a join, broadcast the smaller side, or let"
                      + " spark.sql.adaptive.skewJoin.enabled split it.");
      case TIME_SKEW ->
          new Remedy(
              FixType.UNKNOWN,
              "Look in that task's log for costly records or a slow call. If it is another"
                  + " partition each night, try spark.speculation.");
      case SPILLS -> partitions(partitioning, true, " Or raise " + heapKey() + ".");
      case GARBAGE_COLLECTION ->
          new Remedy(
              FixType.SETTING,
              "Raise "
                  + heapKey()
                  + ", or run fewer tasks in each executor. If it stays, look for what the code"
                  + " allocates, and for calls of System.gc().");
      case TOO_MANY_PARTITIONS -> partitions(partitioning, false, "");
      case TOO_FEW_PARTITIONS -> partitions(partitioning, true, "");
      case SMALL_FILES ->
          new Remedy(
              FixType.DATA, "Compact the files, and have their writer use fewer partitions.");
      case IDLE_EXECUTORS ->
          new Remedy(
              FixType.SETTING,
              dynamic
                  ? "Lower spark.dynamicAllocation.minExecutors, maxExecutors or"
                      + " executorIdleTimeout."
                  : "Lower %s, or turn on dynamic allocation."
                      .formatted(
                          run.master() == Master.STANDALONE
                              ? "spark.cores.max"
                              : "spark.executor.instances"));
      case DRIVER_BOUND ->
          run.isBatch()
              ? new Remedy(
                  FixType.CODE,
                  "See what the driver does then: listing or committing files, planning, or its own"
                      + " code. Move that to the executors, or outside the application.")
              : new Remedy(
                  FixType.SETTING,
                  dynamic
                      ? "It waits for work. Lower spark.dynamicAllocation.minExecutors, or stop it"
                          + " when it is not in use."
                      : "It waits for work. Turn on dynamic allocation, or stop it when it is not"
                          + " in use.");
      case IDLE_MEMORY ->
          new Remedy(
              FixType.SETTING,
              "Lower "
                  + heapKey()
                  + ", to no less than twice that peak, and leave the overhead as it is.");
      case CACHE_OVERFLOW ->
          new Remedy(
              FixType.SETTING,
              "Raise "
                  + heapKey()
                  + " or add executors. Or cache less, or with a serialized storage level.");
      case SLOW_NODE ->
          new Remedy(
              FixType.CLUSTER,
              "Check their disks, their network and what else runs there, or take them out of the"
                  + " cluster.");
    };
  }

  @Override
  public Remedy of(Failure cause) {
    return switch (cause) {
      case MEMORY ->
          new Remedy(
              FixType.SETTING,
              "Raise %s, or spark.executor.memoryOverhead if a container was killed. More partitions, or fewer cores in each executor, also help."
                  .formatted(heapKey()));
      case DISK ->
          new Remedy(
              FixType.SETTING,
              "Spread the shuffle over more executors and nodes, or give spark.local.dir more"
                  + " space.");
      case LOST_NODE ->
          new Remedy(
              FixType.CLUSTER,
              "Look in the cluster manager's log for why the node or the executor went.");
      default -> new Remedy(FailureCause.of(cause).fixType(), FailureCause.of(cause).remedy());
    };
  }

  private String heapKey() {
    return (run.master() == Master.LOCAL
            ? SparkSetting.DRIVER_MEMORY
            : SparkSetting.EXECUTOR_MEMORY)
        .key();
  }

  private Remedy partitions(Stage.Partitioning partitioning, boolean more, String alternative) {
    SparkSetting setting =
        switch (partitioning) {
          case SHUFFLE_SETTING -> SparkSetting.SHUFFLE_PARTITIONS;
          case ADAPTIVE -> SparkSetting.ADVISORY_PARTITION_SIZE;
          case DEFAULT_PARALLELISM -> SparkSetting.DEFAULT_PARALLELISM;
          case FILE_SPLITS -> run.has(Trait.HADOOP_SCAN) ? null : SparkSetting.FILE_SPLIT_SIZE;
          case INPUT_SIZE, FIXED -> null;
        };
    String risk =
        " Other partitions can change how many files it writes, and what rand or first give.";
    if (setting == null) {
      return partitioning == Stage.Partitioning.FILE_SPLITS
          ? new Remedy(
              FixType.DATA,
              (more
                      ? "Write its input as more files, or in a format that can be split."
                      : "Compact its input into fewer files, or read it with larger splits.")
                  + alternative)
          : new Remedy(
              FixType.CODE,
              "Give the stage %s partitions, where the program sets them."
                      .formatted(more ? "more" : "fewer")
                  + alternative
                  + risk);
    }
    boolean inCode = run.settings().source(setting).beatsCommandLine();
    // A size works the other way from a count.
    boolean raise = more == (setting.unit() == Unit.COUNT);
    return new Remedy(
        inCode ? FixType.CODE : FixType.SETTING,
        "%s %s%s."
                .formatted(
                    raise ? "Raise" : "Lower",
                    setting.key(),
                    inCode ? ", which the program sets" : "")
            + alternative
            + risk);
  }
}
