package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.PYSPARK_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.FailureFix;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.run.Dag;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Gives an application that dies for memory twice as much of the kind that it lacked. */
public final class OutOfMemoryFix {
  private static final double LEAST_OVERHEAD_MB = 1024;

  private final SparkRun failed;
  private final Policy policy;
  private final List<Recommendation.Change> changes = new ArrayList<>();

  private OutOfMemoryFix(SparkRun failed, Policy policy) {
    this.failed = failed;
    this.policy = policy;
  }

  /**
   * Empty unless its latest run with its own settings died so. It starts from the largest run that
   * has died since it last finished with them.
   */
  public static Optional<FailureFix> of(
      List<SparkRun> runs, Policy policy, ClusterSpec cluster, Function<SparkRun, NodePool> pools) {
    List<SparkRun> deaths =
        Baselines.newestFirst(runs).stream()
            .takeWhile(
                run -> run.status() != RunStatus.SUCCEEDED || SparkAdviceTracker.isWrapped(run))
            .filter(run -> run.failed() && run.failure() == Failure.MEMORY && run.hasConf())
            .toList();
    return deaths.stream()
        .filter(run -> !SparkAdviceTracker.isWrapped(run))
        .findFirst()
        .flatMap(
            run -> {
              boolean bounded =
                  cluster.memoryMb() != null || run.submission().yarnLimit("mb").isPresent();
              SparkRun largest =
                  Collections.max(deaths, Comparator.comparingDouble(OutOfMemoryFix::megabytes));
              return new OutOfMemoryFix(run, policy)
                  .after(largest, bounded ? pools.apply(run).containerMb() : Integer.MAX_VALUE);
            });
  }

  private static double megabytes(SparkRun run) {
    return run.submission().containerMb() / (double) run.submission().slots()
        + run.settings().get(DRIVER_MEMORY);
  }

  private Optional<FailureFix> after(SparkRun latest, int largestMb) {
    SparkSubmission had = latest.submission();
    // The advice that it has had stays.
    Overrides values = Overrides.NONE;
    for (SparkSetting setting :
        List.of(
            EXECUTOR_MEMORY,
            EXECUTOR_OVERHEAD,
            PYSPARK_MEMORY,
            EXECUTOR_CORES,
            DRIVER_MEMORY,
            DRIVER_OVERHEAD)) {
      if (had.settings().isSet(setting)
          && had.settings().get(setting) != failed.settings().get(setting)) {
        values = values.with(failed.settings().keyFor(setting), had.settings().text(setting));
      }
    }
    boolean driver = had.isLocal() || !struckExecutors(latest.dag());
    boolean overhead = latest.has(Trait.OUT_OF_OVERHEAD) && !driver;
    SparkSetting lacking =
        overhead
            ? (had.settings().python() && had.settings().get(PYSPARK_MEMORY) > 0
                ? PYSPARK_MEMORY
                : EXECUTOR_OVERHEAD)
            : driver ? DRIVER_MEMORY : EXECUTOR_MEMORY;
    String key = failed.settings().keyFor(lacking);
    double was = had.settings().get(lacking);
    double mb = Math.max(2 * was, overhead ? LEAST_OVERHEAD_MB : 0);
    while (mb > was
        && containerMb(had.with(Overrides.NONE.with(key, Unit.MB.format(mb))), driver)
            > largestMb) {
      mb = Math.floor((mb - 1) / 128) * 128;
    }
    if (mb > was && !policy.locks(lacking, failed)) {
      values = values.with(key, failed.settings().format(lacking, mb));
    }
    if ((mb < 1.5 * was || policy.locks(lacking, failed))
        && !driver
        && had.slots() > 1
        && !policy.locks(EXECUTOR_CORES, failed)
        && new PartitionRisks(failed, List.of(failed)).of(halved(had)).isEmpty()) {
      values = values.with(EXECUTOR_CORES.key(), Integer.toString(halved(had).cores()));
    }
    SparkSubmission after = failed.submission().with(values);
    if (after.settings().isLike(had.settings())) {
      return Optional.empty();
    }
    String what =
        overhead
            ? "An executor passed its container's limit"
            : driver ? "The driver ran out of heap" : "An executor ran out of heap";
    values
        .byKey()
        .forEach(
            (name, value) ->
                changes.add(
                    DagJob.change(
                        failed,
                        name,
                        failed.submission().text(name),
                        value,
                        name.equals(key)
                            ? "%s with %s in %s."
                                .formatted(what, Quantity.bytes(was * (1 << 20)), latest.jobId())
                            : name.equals(EXECUTOR_CORES.key())
                                ? "Its container cannot grow enough, so fewer tasks share it."
                                : "An earlier run lacked this too.")));
    return Optional.of(
        new FailureFix(
            failed,
            changes,
            "It fails for lack of memory, and should finish with more. The log does not show how"
                + " much it needs, so it gets more again if it still fails."
                + (isSafeUnattended(failed)
                    ? ""
                    : " Check that a node has that much, and paste it: its master would wait for"
                        + " ever.")));
  }

  private static SparkSubmission halved(SparkSubmission had) {
    return had.with(
        Overrides.NONE.with(
            EXECUTOR_CORES.key(),
            Long.toString(
                Math.round(Math.floorDiv(had.slots(), 2) * had.settings().get(TASK_CPUS)))));
  }

  /** A driver outside the cluster has no container. */
  private static int containerMb(SparkSubmission run, boolean driver) {
    return !driver ? run.containerMb() : run.clusterMode() ? run.masterMb() : 0;
  }

  private static boolean struckExecutors(Dag dag) {
    return dag.executors().stream().anyMatch(one -> one.loss() == Failure.MEMORY)
        || dag.stages().stream()
            .flatMap(stage -> stage.tasks().stream())
            .anyMatch(task -> task.failure() == Failure.MEMORY);
  }

  /**
   * YARN refuses at once a container that is too large. Other masters leave the application
   * waiting.
   */
  static boolean isSafeUnattended(SparkRun run) {
    return run.master() == Master.YARN || run.master() == Master.LOCAL;
  }
}
