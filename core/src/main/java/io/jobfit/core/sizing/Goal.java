package io.jobfit.core.sizing;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What a query wants of time and cost.
 *
 * @param minimize null to estimate every candidate
 * @param byUpperEnd whether a deadline is judged by the interval's upper end, and not the estimate
 */
public record Goal(
    @Nullable Minimized minimize,
    @Nullable Double deadlineSeconds,
    @Nullable Double budgetUsd,
    boolean byUpperEnd)
    implements Serializable {
  /** What can be minimized. */
  public enum Minimized {
    COST,
    TIME
  }

  public boolean fits(Candidate candidate) {
    return !candidate.atLeast() && overrun(candidate) <= 1;
  }

  /** The largest of its time, its cost and its jobs' times, each relative to its limit. */
  double overrun(Candidate candidate) {
    double time =
        deadlineSeconds == null
            ? 0
            : (byUpperEnd ? candidate.secondsHigh() : candidate.seconds()) / deadlineSeconds;
    return Math.max(
        Math.max(time, candidate.jobOverrun()),
        budgetUsd == null ? 0 : candidate.usdOrInfinity() / budgetUsd);
  }

  /** By what is minimized, and then by the other measure. */
  Comparator<Candidate> order() {
    Comparator<Candidate> cost = Comparator.comparingDouble(Candidate::usdOrInfinity);
    Comparator<Candidate> time = Comparator.comparingDouble(Candidate::seconds);
    return (minimize == Minimized.TIME ? time.thenComparing(cost) : cost.thenComparing(time))
        .thenComparingDouble(Candidate::secondsHigh)
        .thenComparing(Candidate.BY_NAME);
  }

  /** Those that fit, best first, and then the others from the nearest miss. */
  Comparator<Candidate> ranking() {
    return Comparator.comparing(Candidate::atLeast)
        .thenComparingDouble(candidate -> Math.max(1, overrun(candidate)))
        .thenComparing(order());
  }

  boolean needsPrices() {
    return minimize == Minimized.COST || budgetUsd != null;
  }
}
