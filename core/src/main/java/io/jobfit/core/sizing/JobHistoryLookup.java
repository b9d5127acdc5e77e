package io.jobfit.core.sizing;

import io.jobfit.core.advice.JobHistoryView;
import java.util.List;

/** The runs that a query may draw on. */
public interface JobHistoryLookup {
  /**
   * Finds the one job that the name means, as {@link io.jobfit.core.policy.JobNames} reads it.
   *
   * @throws BadInputException if there is none, or several
   */
  JobHistoryView find(String job);

  /**
   * The families and scripts that ran within so many seconds of the latest run, and maybe others.
   * Each has at least its runs of that time.
   */
  List<JobHistoryView> recent(double seconds);

  /** One of those, with its earlier runs too. */
  default JobHistoryView withEarlierRuns(JobHistoryView recent) {
    return recent;
  }
}
