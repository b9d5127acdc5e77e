package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.DEFAULT_PARALLELISM;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.policy.Policy;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;

/** The values that must change, or be held, once others are chosen. */
record ImpliedChanges(
    SparkRun baseline,
    Policy policy,
    MemoryNeeds memory,
    PartitionRisks partitions,
    SettingWriter writer) {
  /** Unless it is told otherwise, a standalone master starts as many executors as fit. */
  Overrides withTotalCores(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    boolean resized = after.heapMb() != now.heapMb() || after.cores() != now.cores();
    boolean holds =
        chosen.has(writer.key(TOTAL_CORES))
            || now.settings().get(TOTAL_CORES) <= now.executors() * now.cores();
    return resized && !holds && now.master().takesTotalCores() && !now.isDynamic()
        ? chosen.with(writer.key(TOTAL_CORES), Integer.toString(after.executors() * after.cores()))
        : chosen;
  }

  /** A default overhead would fall with its heap, and stay as it is under more tasks. */
  Overrides withOverhead(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    Overrides values = chosen;
    boolean resized = after.slots() > now.slots() || after.heapMb() < now.heapMb();
    if (resized
        && !chosen.has(writer.key(EXECUTOR_OVERHEAD))
        && after.settings().get(EXECUTOR_OVERHEAD) < memory.overhead(after)) {
      values =
          values.with(
              writer.key(EXECUTOR_OVERHEAD),
              baseline.settings().format(EXECUTOR_OVERHEAD, Math.ceil(memory.overhead(after))));
    }
    if (after.settings().get(DRIVER_OVERHEAD) < now.settings().get(DRIVER_OVERHEAD)
        && !chosen.has(writer.key(DRIVER_OVERHEAD))) {
      values =
          values.with(
              writer.key(DRIVER_OVERHEAD),
              baseline.settings().format(DRIVER_OVERHEAD, now.settings().get(DRIVER_OVERHEAD)));
    }
    return values;
  }

  /** Holds the partitions where other cores could change the result. */
  Overrides withParallelism(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    return !chosen.equals(Overrides.NONE)
            && partitions.canHold(after)
            && partitions.of(after).stream().anyMatch(risk -> !policy.allows(risk, baseline))
        ? chosen.with(
            writer.key(DEFAULT_PARALLELISM), Integer.toString(partitions.parallelismBefore()))
        : chosen;
  }
}
