package io.jobfit.core.sizing;

import io.jobfit.core.advice.Recommendation;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One cluster, and what the workload takes on it.
 *
 * @param nodeType null for today's nodes, if their type is not known
 * @param seconds with any start-up time; the low and high ends are those of an 80% interval
 * @param usd null without a price
 * @param startHour the hour of the day, in UTC, that a spot price is for
 * @param atLeast whether a run timed out on such a cluster, so that the time is a lower bound
 * @param evidence the weakest that any job's time rests on
 * @param jobs each job's settings; only the candidates that matter most have them
 * @param tightest the job that is nearest to its own limit, or furthest over it; null if none has
 *     one
 */
public record Candidate(
    @Nullable String nodeType,
    int nodes,
    double seconds,
    double secondsLow,
    double secondsHigh,
    @Nullable Double usd,
    @Nullable Double usdHigh,
    @Nullable Double startHour,
    boolean atLeast,
    EvidenceLevel evidence,
    List<String> assumed,
    List<JobPlan> jobs,
    @Nullable JobLimit tightest)
    implements Serializable {
  /** How long a job takes, and how long it may. */
  public record JobLimit(String job, double seconds, double limitSeconds) implements Serializable {
    double overrun() {
      return seconds / limitSeconds;
    }
  }

  /** Above 1 if some job misses its own limit. */
  public double jobOverrun() {
    return tightest == null ? 0 : tightest.overrun();
  }

  static final Comparator<Candidate> BY_NAME =
      Comparator.comparing((Candidate one) -> String.valueOf(one.nodeType()))
          .thenComparingInt(Candidate::nodes);

  /**
   * How one job of the workload is to be set.
   *
   * @param seconds for one execution, with the cluster to itself
   * @param risk what could break; empty if nothing is known to
   */
  public record JobPlan(
      String job, double seconds, List<Recommendation.Change> changes, String risk)
      implements Serializable {}

  public boolean isOn(@Nullable Candidate other) {
    return other != null && nodes == other.nodes && Objects.equals(nodeType, other.nodeType);
  }

  /** Such as "6 × m5.xlarge". */
  public String describe() {
    return nodes + " × " + (nodeType == null ? "today's nodes" : nodeType);
  }

  double usdOrInfinity() {
    return usd == null ? Double.POSITIVE_INFINITY : usd;
  }

  Candidate with(List<JobPlan> plans) {
    return new Candidate(
        nodeType,
        nodes,
        seconds,
        secondsLow,
        secondsHigh,
        usd,
        usdHigh,
        startHour,
        atLeast,
        evidence,
        assumed,
        plans,
        tightest);
  }
}
