package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.settings.SparkSetting;

/**
 * Puts values among the changes, in the keys and units of the application's own version of Spark.
 */
record SettingWriter(SparkRun baseline) {
  String key(SparkSetting setting) {
    return baseline.settings().keyFor(setting);
  }

  /** A value that is in effect already is no change. */
  Overrides set(Overrides soFar, SparkSubmission now, SparkSetting setting, double value) {
    return value == now.settings().get(setting)
        ? soFar.without(key(setting)::equals)
        : soFar.with(key(setting), baseline.settings().format(setting, value));
  }

  /** In the keys that its master reads. */
  Overrides shaped(Overrides soFar, SparkSubmission now, int executors, int cores) {
    SparkSetting count = now.master().takesTotalCores() ? TOTAL_CORES : EXECUTORS;
    Overrides values =
        set(
            soFar.without(count.key()::equals),
            now,
            EXECUTOR_CORES,
            cores == now.cores() ? now.settings().get(EXECUTOR_CORES) : cores);
    return now.isDynamic() || now.with(values).executors() == executors
        ? values
        : values.with(
            count.key(), Integer.toString(count == TOTAL_CORES ? executors * cores : executors));
  }
}
