package io.jobfit.core.search;

import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.settings.Changes;
import java.util.List;
import java.util.Set;

/** Finds the fewest safe changes that keep nearly all of the best gain. */
public final class Optimizer {
  private static final int BUDGET = 800;
  private static final long SEED = 1;
  private static final double KEPT_SHARE_OF_GAIN = 0.93;

  private final List<Knob> knobs;
  private final Scorer quick;
  private final Scorer thorough;

  /**
   * Changes and what they gain.
   *
   * @param score the objective afterwards, beside 1 before
   */
  public record Result(Changes changes, double score) {}

  public Optimizer(Subject subject, Objective objective, Set<Permission> allowed) {
    this.knobs = Knobs.of(subject, allowed);
    this.quick = new Scorer(subject, objective, allowed, false);
    this.thorough = new Scorer(subject, objective, allowed, true);
  }

  /** Searches with the baseline's model, then checks and trims the answer with all the evidence. */
  public Result optimize() {
    int[] best = trimmed(descend(search(), thorough, 1));
    Changes changes = changes(best);
    double score = thorough.score(changes);
    return score < 1 ? new Result(changes, score) : new Result(Changes.NONE, 1);
  }

  /** The best point by the baseline's model. */
  int[] search() {
    int[] start = descend(knobs.stream().mapToInt(Knob::keep).toArray(), quick, 1);
    int[] found =
        RecursiveRandomSearch.minimize(
            knobs.stream().mapToInt(Knob::options).toArray(),
            start,
            point -> quick.score(changes(point)),
            SEED,
            BUDGET);
    return descend(found, quick, 4);
  }

  /** Tries every position of one knob after another, to settle what random sampling left close. */
  private int[] descend(int[] from, Scorer scorer, int mostPasses) {
    int[] best = from;
    double bestScore = scorer.score(changes(best));
    for (int pass = 0; pass < mostPasses; pass++) {
      double before = bestScore;
      for (int knob = 0; knob < knobs.size(); knob++) {
        for (int option = 0; option < knobs.get(knob).options(); option++) {
          int[] point = turned(best, knob, option);
          double score = scorer.score(changes(point));
          if (score < bestScore) {
            best = point;
            bestScore = score;
          }
        }
      }
      if (bestScore == before) {
        break;
      }
    }
    return best;
  }

  /** Puts back the knob that buys least, for as long as enough of the gain is left. */
  private int[] trimmed(int[] best) {
    double enough = 1 - KEPT_SHARE_OF_GAIN * (1 - thorough.score(changes(best)));
    int[] point = best;
    while (true) {
      int[] cheapest = null;
      double cheapestScore = enough;
      for (int knob = 0; knob < knobs.size(); knob++) {
        int keep = knobs.get(knob).keep();
        if (point[knob] != keep) {
          int[] without = turned(point, knob, keep);
          double score = thorough.score(changes(without));
          if (score <= cheapestScore) {
            cheapest = without;
            cheapestScore = score;
          }
        }
      }
      if (cheapest == null) {
        return point;
      }
      point = cheapest;
    }
  }

  Changes changes(int[] point) {
    Changes changes = Changes.NONE;
    for (int i = 0; i < point.length; i++) {
      changes = knobs.get(i).turn().apply(point[i], changes);
    }
    return changes;
  }

  private static int[] turned(int[] point, int knob, int option) {
    int[] turned = point.clone();
    turned[knob] = option;
    return turned;
  }
}
