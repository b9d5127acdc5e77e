package io.jobfit.core.advice;

import io.jobfit.core.run.RunSummary;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * How often a family or script runs, over its cluster's {@link ReportingPeriod}.
 *
 * @param runsPerDay its runs in the period, over the period's days
 * @param expectedPerDay turns the saving in one baseline run into a daily one. It is lower if the
 *     other runs were smaller, and 0 if the job is not expected to run again
 */
public record Activity(Recurrence recurrence, double runsPerDay, double expectedPerDay)
    implements Serializable {
  /** For advice that a question computes, outside the nightly run. */
  public static final Activity NONE = new Activity(Recurrence.NOT_RUN, 0, 0);

  /** A job has stopped once it has not run for this many times its longest gap (a day at least). */
  private static final int PAUSES = 3;

  /** Whether it can be expected to run again. */
  public enum Recurrence {
    RECURRING,
    /** It ran once, or a few times on one occasion that has passed. */
    ONE_OFF,
    STOPPED,
    /** It has only been sampled. */
    NOT_RUN
  }

  /**
   * From the start times of its runs.
   *
   * @param startsMs of all runs of its longest stage
   * @param size the mean run's memory-seconds relative to the baseline's
   */
  public static Activity of(long[] startsMs, ReportingPeriod period, double size) {
    long[] starts = LongStream.of(startsMs).sorted().toArray();
    double perDay = LongStream.of(starts).filter(period::contains).count() / (double) period.days();
    Recurrence recurrence = recurrence(starts, period);
    // One day of history cannot tell a nightly job from one that ran once.
    boolean expected = recurrence == Recurrence.RECURRING || period.days() == 1;
    return new Activity(recurrence, perDay, expected ? perDay * Math.min(1, size) : 0);
  }

  private static Recurrence recurrence(long[] starts, ReportingPeriod period) {
    if (starts.length < 2) {
      return Recurrence.ONE_OFF;
    }
    long day = ReportingPeriod.DAY_MS;
    long last = starts[starts.length - 1];
    long silence = period.lastMs() - last;
    if (last - starts[0] < day / 2) {
      return silence > day ? Recurrence.ONE_OFF : Recurrence.RECURRING;
    }
    long pause = day;
    for (int i = 1; i < starts.length; i++) {
      pause = Math.max(pause, starts[i] - starts[i - 1]);
    }
    return silence > PAUSES * pause || last < period.firstMs()
        ? Recurrence.STOPPED
        : Recurrence.RECURRING;
  }

  /** Of the family that some advice is named after, among all runs of its tuning unit. */
  public static Activity of(Recommendation advice, List<RunSummary> runs, ReportingPeriod period) {
    List<RunSummary> family =
        runs.stream().filter(run -> run.family().equals(advice.family())).toList();
    double mean =
        family.stream()
            .filter(run -> period.contains(run.startMs()))
            .mapToDouble(Activity::gbSeconds)
            .average()
            .orElse(0);
    double baseline =
        family.stream()
            .filter(run -> advice.startsFrom(run.jobId()))
            .mapToDouble(Activity::gbSeconds)
            .max()
            .orElse(0);
    return of(
        family.stream().mapToLong(RunSummary::startMs).toArray(),
        period,
        baseline > 0 && advice.verdict() != Recommendation.Verdict.APPLIED ? mean / baseline : 1);
  }

  private static double gbSeconds(RunSummary run) {
    return Objects.requireNonNullElse(run.gbSeconds(), 0.0);
  }
}
