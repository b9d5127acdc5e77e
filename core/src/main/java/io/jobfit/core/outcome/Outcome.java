package io.jobfit.core.outcome;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.whatif.Interval;
import java.io.Serializable;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What became of one version of advice.
 *
 * @param runs the executions that had its values, of which {@code failures} failed
 * @param realised null until one has succeeded, and there is an earlier run to compare with
 * @param executions those that did not fail, by {@link io.jobfit.core.run.JobRun#execution}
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
    Set<String> executions)
    implements Serializable {
  public Outcome {
    executions = Collections.unmodifiableSet(new TreeSet<>(executions));
  }

  /** Over all its successful runs. */
  public double gbHoursSaved() {
    return realised == null ? 0 : realised.gbSecondsSaved() * (runs - failures) / 3600;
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
        otherCluster, otherUnitKey, version, state, reason, runs, failures, realised, executions);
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
        Set.of());
  }
}
