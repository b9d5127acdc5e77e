package io.jobfit.core.advice;

import io.jobfit.core.run.JobRun;
import java.util.List;

/**
 * Changes that should let a failing job finish. No model can say how long it will then take.
 *
 * @param failed the run whose settings they change
 */
public record FailureFix(JobRun failed, List<Recommendation.Change> changes, String summary) {}
