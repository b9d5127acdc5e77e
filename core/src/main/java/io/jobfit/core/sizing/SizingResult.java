package io.jobfit.core.sizing;

import io.jobfit.core.pricing.Prices;
import io.jobfit.core.text.Quantity;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a sizing query.
 *
 * @param today the cluster that the jobs ran on, with their settings; null if some never ran
 * @param best null when nothing fits, or nothing is minimized
 * @param nearestMiss null unless nothing fits
 * @param candidates all that were estimated, by type and size. A large space is pruned.
 * @param space how many clusters the query allows
 */
public record SizingResult(
    String query,
    Goal goal,
    @Nullable Candidate today,
    @Nullable Candidate best,
    @Nullable Candidate nearestMiss,
    List<Candidate> candidates,
    long space,
    List<String> notes,
    double runsPerMonth)
    implements Serializable {
  /** The runs in a month of a workload that runs once a day. */
  public static final double DAILY = Prices.HOURS_A_MONTH / 24;

  /** Null without a price. */
  public @Nullable Double usdPerMonth(@Nullable Candidate cluster) {
    Double usd = cluster == null ? null : cluster.usd();
    return usd == null ? null : Double.valueOf(usd * runsPerMonth);
  }

  /** The candidates that no other beats on both time and cost, fastest first. */
  public List<Candidate> frontier() {
    return frontier(candidates);
  }

  static List<Candidate> frontier(Collection<Candidate> candidates) {
    List<Candidate> frontier = new ArrayList<>();
    candidates.stream()
        .filter(one -> !one.atLeast())
        .sorted(new Goal(Goal.Minimized.TIME, null, null, true).order())
        .forEach(
            one -> {
              if (frontier.isEmpty()
                  || one.usdOrInfinity() < frontier.get(frontier.size() - 1).usdOrInfinity()) {
                frontier.add(one);
              }
            });
    return frontier;
  }

  /** The answer in one sentence. */
  public String summary() {
    if (best != null) {
      return "The %s is %s."
          .formatted(
              goal.minimize() == Goal.Minimized.COST ? "cheapest that fits" : "fastest that fits",
              figures(best));
    }
    if (nearestMiss != null) {
      Candidate.JobLimit late = nearestMiss.tightest();
      return "Nothing fits. The nearest miss is %s.%s"
          .formatted(
              figures(nearestMiss),
              late == null || late.overrun() <= 1
                  ? ""
                  : " There %s takes %s, and may take %s."
                      .formatted(
                          late.job(),
                          Quantity.seconds(late.seconds()),
                          Quantity.seconds(late.limitSeconds())));
    }
    return candidates.isEmpty()
        ? "The workload cannot run on any of these clusters."
        : Quantity.count(candidates.size(), "cluster") + " estimated.";
  }

  private static String figures(Candidate one) {
    return "%s: %s%s (%s to %s)%s"
        .formatted(
            one.describe(),
            one.atLeast() ? "at least " : "",
            Quantity.seconds(one.seconds()),
            Quantity.seconds(one.secondsLow()),
            Quantity.seconds(one.secondsHigh()),
            one.usd() == null ? "" : " for " + Quantity.usd(one.usd()));
  }
}
