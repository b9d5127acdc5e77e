package io.jobfit.core.outcome;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.whatif.Interval;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What became of one version of advice.
 *
 * @param runs the executions that had its values, of which {@code failures} failed
 * @param realised null until one has succeeded, and there is an earlier run to compare with
 * @param days those that did not fail, by the day in UTC on which they began
 */
public record Outcome(
    String cluster,
    String unitKey,
    String version,
    OutcomeState state,
    String reason,
    int runs,
    int failures,
    @Nullable Realised realised,
    Map<LocalDate, Day> days)
    implements Serializable {
  public Outcome {
    days = Collections.unmodifiableMap(new TreeMap<>(days));
  }

  /** What one day's executions saved together. */
  public record Day(int executions, double gbSecondsSaved) implements Serializable {}

  /** Over all its successful runs. */
  public double gbHoursSaved() {
    return days.values().stream().mapToDouble(Day::gbSecondsSaved).sum() / 3600
        + undatedGbHoursSaved();
  }

  /** Format 1 kept no days, so each of its executions counts as the mean one. */
  public double undatedGbHoursSaved() {
    int undated = runs - failures - days.values().stream().mapToInt(Day::executions).sum();
    return realised == null ? 0 : realised.gbSecondsSaved() * undated / 3600;
  }

  /** A version's lifecycle. The last is final. */
  public enum OutcomeState {
    PROPOSED,
    APPLIED,
    CONFIRMED,
    WITHDRAWN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A mean execution with the advice, and what the earlier runs would have taken on its input.
   *
   * @param sigma the error of the logarithm of the two times' ratio
   */
  public record Realised(
      double secondsWithout,
      double secondsWith,
      double sigma,
      double gbSecondsWithout,
      double gbSecondsWith)
      implements Serializable {
    public double secondsSaved() {
      return secondsWithout - secondsWith;
    }

    public double secondsSavedLow() {
      return secondsWithout / Interval.high(1, sigma) - secondsWith;
    }

    public double secondsSavedHigh() {
      return Interval.high(secondsWithout, sigma) - secondsWith;
    }

    public double gbSecondsSaved() {
      return gbSecondsWithout - gbSecondsWith;
    }
  }

  public Outcome rekeyed(String otherCluster, String otherUnitKey) {
    return new Outcome(
        otherCluster, otherUnitKey, version, state, reason, runs, failures, realised, days);
  }

  public static Outcome proposed(Recommendation advice) {
    return proposed(advice, "No run has used it yet.");
  }

  static Outcome proposed(Recommendation advice, String reason) {
    return new Outcome(
        advice.cluster(),
        advice.unitKey(),
        advice.version(),
        OutcomeState.PROPOSED,
        reason,
        0,
        0,
        null,
        Map.of());
  }
}
