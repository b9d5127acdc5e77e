package io.jobfit.dag.model;

import io.jobfit.dag.run.Stage;

/**
 * One stage of a predicted run. Its times are seconds since the run's launch.
 *
 * @param stage as it was in the baseline
 * @param slots how many it uses
 * @param meanTask what its mean task's time goes to
 * @param spillBytes the size in memory of what all its tasks spill
 * @param cacheMissShare the share of its tasks that do not find their partition in memory
 */
public record StageForecast(
    Stage stage,
    double startSeconds,
    double endSeconds,
    int tasks,
    int slots,
    TaskTime meanTask,
    double spillBytes,
    double cacheMissShare) {}
