package io.jobfit.core.search;

import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the fewest safe changes that keep nearly all of the best gain. */
public final class Optimizer<C> {
  private static final int BUDGET = 800;
  private static final long SEED = 1;
  private static final double WORTH_A_SEARCH = 0.02;
  private static final double KEPT_SHARE_OF_GAIN = 0.9;

  /** Trimming and tidying together give up less than this share of the objective. */
  private static final double MOST_GIVEN_UP = 0.018;

  private static final double ALIKE = 0.003;

  /**
   * A fixed value stays as the data grows, so it must beat the engine's own choice by this share,
   * and by so many seconds.
   */
  private static final double WORTH_FORCING = 0.1;

  private static final double WORTH_FORCING_SECONDS = 15;

  private final FittedJob<C> job;
  private final Objective objective;
  private final Set<Permission> allowed;
  private final List<SearchDimension<C>> dimensions;
  private final Scorer<C> quick;
  private final Scorer<C> thorough;
  private final int[] found;

  /**
   * Changes and what they gain.
   *
   * @param score the objective with the changes, where no change scores 1
   */
  public record ScoredChanges<C>(C changes, double score) {}

  public Optimizer(FittedJob<C> job, Objective objective, Set<Permission> allowed) {
    this(job, objective, allowed, null);
  }

  /**
   * Carries on from an optimizer that was allowed less or had another objective, and searches anew
   * only if that pays.
   */
  public Optimizer(
      FittedJob<C> job,
      Objective objective,
      Set<Permission> allowed,
      @Nullable Optimizer<C> earlier) {
    this.job = job;
    this.objective = objective;
    this.allowed = allowed;
    this.dimensions = job.searchSpace(allowed);
    this.quick = new Scorer<>(job, objective, allowed, false);
    this.thorough = new Scorer<>(job, objective, allowed, true);
    int[] from = earlier == null ? null : earlier.found;
    this.found =
        from == null
                || quick.score(changes(descend(from, quick, 1)))
                    < (1 - WORTH_A_SEARCH) * quick.score(changes(from))
            ? search()
            : from;
  }

  /**
   * The best changes. They fix what the engine would adapt to the data only where that is clearly
   * worth it.
   */
  public ScoredChanges<C> best() {
    ScoredChanges<C> best = trimmedBest();
    FittedJob<C> adaptive = job.adaptiveAlternative(best.changes()).orElse(null);
    if (adaptive == null) {
      return best;
    }
    ScoredChanges<C> following = new Optimizer<>(adaptive, objective, allowed).trimmedBest();
    double share = 1 - best.score() / following.score();
    boolean worthIt =
        share > WORTH_FORCING
            && share * job.cost(following.changes(), true).seconds() > WORTH_FORCING_SECONDS;
    return worthIt ? best : following;
  }

  /** Checks and trims, with all the evidence, what the search found with the baseline's model. */
  private ScoredChanges<C> trimmedBest() {
    int[] point = thorough.score(changes(found)) < 1 ? found : descend(found, thorough, 1);
    double most = thorough.score(changes(point));
    double enough = Math.min(most * (1 + MOST_GIVEN_UP), 1 - KEPT_SHARE_OF_GAIN * (1 - most));
    C changes = changes(tidied(trimmed(point, enough), enough));
    double score = thorough.score(changes);
    return score < 1
        ? new ScoredChanges<>(changes, score)
        : new ScoredChanges<>(job.unchanged(), 1);
  }

  /** The best point by the baseline's model. */
  private int[] search() {
    int[] start = descend(dimensions.stream().mapToInt(SearchDimension::keep).toArray(), quick, 1);
    int[] found =
        RecursiveRandomSearch.minimize(
            dimensions.stream().mapToInt(SearchDimension::options).toArray(),
            start,
            point -> quick.score(changes(point)),
            SEED,
            BUDGET);
    return descend(found, quick, 4);
  }

  /** Coordinate descent: tries every option of one dimension after another. */
  private int[] descend(int[] from, Scorer<C> scorer, int mostPasses) {
    int[] best = from;
    for (int pass = 0; pass < mostPasses; pass++) {
      int[] before = best;
      for (int dimension = 0; dimension < dimensions.size(); dimension++) {
        best = bestPosition(best, dimension, scorer);
      }
      if (Arrays.equals(best, before)) {
        break;
      }
    }
    return best;
  }

  /** Reverts the change that gains least, for as long as enough of the gain is left. */
  private int[] trimmed(int[] best, double enough) {
    int[] point = best;
    while (true) {
      int[] cheapest = null;
      double cheapestScore = enough;
      for (int dimension = 0; dimension < dimensions.size(); dimension++) {
        int keep = dimensions.get(dimension).keep();
        if (point[dimension] != keep) {
          int[] without = withOption(point, dimension, keep);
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

  /** Of the positions that score alike, takes the one that a person would expect. */
  private int[] tidied(int[] from, double enough) {
    int[] point = from;
    for (int dimension = 0; dimension < dimensions.size(); dimension++) {
      SearchDimension.Role role = dimensions.get(dimension).role();
      int keep = dimensions.get(dimension).keep();
      if (role == SearchDimension.Role.MEMORY || point[dimension] == keep) {
        continue;
      }
      double alike = Math.min(enough, thorough.score(changes(point)) * (1 + ALIKE));
      int first = role == SearchDimension.Role.BUFFER ? 0 : keep;
      for (int option = first;
          option != point[dimension];
          option += first < point[dimension] ? 1 : -1) {
        int[] other = withBestMemory(withOption(point, dimension, option));
        if (thorough.score(changes(other)) <= alike) {
          point = other;
          break;
        }
      }
    }
    return point;
  }

  /** Adjusts only memory dimensions that are already changed, so that it adds no change. */
  private int[] withBestMemory(int[] from) {
    int[] best = from;
    for (int dimension = 0; dimension < dimensions.size(); dimension++) {
      if (dimensions.get(dimension).role() == SearchDimension.Role.MEMORY
          && from[dimension] != dimensions.get(dimension).keep()) {
        best = bestPosition(best, dimension, quick);
      }
    }
    return best;
  }

  private int[] bestPosition(int[] from, int dimension, Scorer<C> scorer) {
    int[] best = from;
    double bestScore = scorer.score(changes(from));
    for (int option = 0; option < dimensions.get(dimension).options(); option++) {
      int[] point = withOption(from, dimension, option);
      double score = scorer.score(changes(point));
      if (score < bestScore) {
        best = point;
        bestScore = score;
      }
    }
    return best;
  }

  private C changes(int[] point) {
    C changes = job.unchanged();
    for (int i = 0; i < point.length; i++) {
      changes = dimensions.get(i).applyOption().apply(point[i], changes);
    }
    return changes;
  }

  private static int[] withOption(int[] point, int dimension, int option) {
    int[] withOption = point.clone();
    withOption[dimension] = option;
    return withOption;
  }
}
