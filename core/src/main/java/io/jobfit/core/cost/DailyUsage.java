package io.jobfit.core.cost;

import java.io.Serializable;
import java.time.LocalDate;

/**
 * What one user's runs of a family or script used in one queue. A run counts on the day, in UTC,
 * that it began.
 */
public record DailyUsage(
    LocalDate day, String cluster, String executionEngine, JobLabel job, Usage usage)
    implements Serializable {
  /** Under this one's day and job. */
  public DailyUsage plus(DailyUsage other) {
    return new DailyUsage(day, cluster, executionEngine, job, usage.plus(other.usage));
  }
}
