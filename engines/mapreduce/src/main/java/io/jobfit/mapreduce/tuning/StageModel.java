package io.jobfit.mapreduce.tuning;

import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.whatif.Forecaster;

/**
 * One job of what is tuned as a whole.
 *
 * @param weight how often it runs in one execution: 1, or less for a stage that the plan can skip
 */
public record StageModel(Forecaster job, SafetyLimits limits, double weight) {
  /** Its baseline. */
  public Run run() {
    return job.run();
  }
}
