package io.jobfit.sizing;

import io.jobfit.core.Medians;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells whether a job's new runs are like those that its advice was searched for. */
final class RoutineRuns {
  /** Advice is meant for up to twice the input, so it is searched again well before that. */
  private static final double INPUT_MOVED = 1.5;

  /** One run may be off by chance. The median of a few is off only if the model is. */
  private static final double ONE_RUN_OFF = 1.5;

  private static final double MEDIAN_OFF = 1.25;
  private static final int RUNS_FOR_A_MEDIAN = 3;
  private static final int USUAL_RUNS = 7;
  private static final double LEAST_SECONDS_OFF = 5;

  private RoutineRuns() {}

  /**
   * As far as the summaries show.
   *
   * @param family one family's runs, oldest first
   * @param before its latest at the time of the search
   */
  static boolean bySummaries(List<RunSummary> family, RunSummary before, List<RunSummary> added) {
    boolean alike =
        added.stream()
            .allMatch(
                run ->
                    isTimedSuccess(run)
                        && run.hasConf() == before.hasConf()
                        && run.user().equals(before.user())
                        && run.queue().equals(before.queue())
                        && Objects.equals(run.stamp(), before.stamp())
                        && !UnusualRun.mayBe(run, family));
    if (!alike || !isTimedSuccess(before)) {
      return false;
    }
    List<RunSummary> timed = family.stream().filter(RoutineRuns::isTimedSuccess).toList();
    int split = timed.indexOf(before) + 1;
    List<RunSummary> since = timed.subList(split, timed.size());
    if (since.isEmpty()) {
      return true;
    }
    double usual = medianSeconds(timed.subList(Math.max(0, split - USUAL_RUNS), split));
    double now = medianSeconds(since);
    return Math.abs(now - usual) < LEAST_SECONDS_OFF
        || isWithin(usual, now, since.size() < RUNS_FOR_A_MEDIAN ? ONE_RUN_OFF : MEDIAN_OFF);
  }

  /** By what only the runs themselves show. Any lost or failed task may be a finding. */
  static boolean isLike(JobRun run, JobRun before, AdviceTracker<JobRun> tracker) {
    return run.restartMs() == null
        && Stream.of(Failure.values())
            .noneMatch(cause -> cause != Failure.NONE && run.suffered(cause))
        && run.canBeModelled() == before.canBeModelled()
        && (!run.hasConf() || run.isSetLike(before))
        && isWithin(before.inputRecords(), run.inputRecords(), INPUT_MOVED)
        && isWithin(
            tracker.inputBytes(before).orElse(0.0),
            tracker.inputBytes(run).orElse(0.0),
            INPUT_MOVED);
  }

  private static boolean isTimedSuccess(RunSummary run) {
    return run.status() == RunStatus.SUCCEEDED && run.seconds() != null;
  }

  private static double medianSeconds(List<RunSummary> runs) {
    return Medians.of(runs, run -> Objects.requireNonNull(run.seconds()));
  }

  private static boolean isWithin(double a, double b, double factor) {
    return a <= factor * b && b <= factor * a;
  }
}
