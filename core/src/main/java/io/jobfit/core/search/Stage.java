package io.jobfit.core.search;

import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.whatif.Forecaster;

/**
 * One job of what is tuned as a whole.
 *
 * @param weight how often it runs in one execution: 1, or less for a stage that the plan can skip
 */
public record Stage(Forecaster job, Limits limits, double weight) {
  /** Its baseline. */
  public Run run() {
    return job.baseline().seen().run();
  }
}
