package io.jobfit.core.search;

import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * Recursive Random Search (Ye and Kalyanaraman, 2003), which the Elastisizer uses too. It samples
 * the whole space for a promising point, then samples a box around that point, moving the box to
 * any better one and shrinking it when there is none, and then starts over.
 *
 * <p>A point picks one option in each dimension. An infinite score marks a forbidden point.
 */
final class RecursiveRandomSearch {
  /** So many samples hit the best tenth of the space with 99% confidence. */
  private static final int EXPLORING_SAMPLES = 44;

  private static final double PROMISING_SHARE = 0.1;

  /** After so many failures, the box most likely contains nothing better at its scale. */
  private static final int FAILURES_BEFORE_SHRINKING = 12;

  private static final double SHRINK = 0.5;
  private static final double SMALLEST_BOX = 0.04;

  private final int[] options;
  private final ToDoubleFunction<int[]> score;
  private final SplittableRandom random;
  private int evaluationsLeft;

  /** A point and its score. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(int[] point, double score) {

    Sample better(Sample other) {
      return other.score < score ? other : this;
    }
  }

  private RecursiveRandomSearch(
      int[] options, ToDoubleFunction<int[]> score, long seed, int budget) {
    this.options = options;
    this.score = score;
    this.random = new SplittableRandom(seed);
    this.evaluationsLeft = budget;
  }

  /**
   * The best point found, which is the start unless another scores less.
   *
   * @param options how many options each dimension has
   * @param budget about how many points to score
   */
  static int[] minimize(
      int[] options, int[] start, ToDoubleFunction<int[]> score, long seed, int budget) {
    RecursiveRandomSearch search = new RecursiveRandomSearch(options, score, seed, budget);
    // Where most of the space is forbidden, the start is the one region known to be open.
    Sample best = search.exploit(search.sample(start));
    while (search.evaluationsLeft > 0) {
      Sample promising = search.explore(start);
      if (Double.isFinite(promising.score)) {
        best = best.better(search.exploit(promising));
      }
    }
    return best.point;
  }

  private Sample explore(int[] anywhere) {
    Sample best = sample(near(anywhere, 2));
    for (int i = 1; i < EXPLORING_SAMPLES; i++) {
      best = best.better(sample(near(anywhere, 2)));
    }
    return best;
  }

  private Sample exploit(Sample from) {
    Sample centre = from;
    double width = Math.pow(PROMISING_SHARE, 1.0 / Math.max(1, options.length));
    int failures = 0;
    while (width > SMALLEST_BOX && evaluationsLeft > 0) {
      Sample next = sample(near(centre.point, width));
      if (next.score < centre.score) {
        centre = next;
        failures = 0;
      } else if (++failures == FAILURES_BEFORE_SHRINKING) {
        width *= SHRINK;
        failures = 0;
      }
    }
    return centre;
  }

  /**
   * A point in a box this wide, as a share of each dimension, cut off at the edges of the space.
   */
  private int[] near(int[] centre, double width) {
    int[] point = new int[options.length];
    for (int i = 0; i < point.length; i++) {
      // Even a small box reaches the next option now and then.
      double reach = width * options[i] / 2 + 0.5;
      double from = Math.max(0, centre[i] + 0.5 - reach);
      double to = Math.min(options[i], centre[i] + 0.5 + reach);
      point[i] = (int) random.nextDouble(from, to);
    }
    return point;
  }

  private Sample sample(int[] point) {
    evaluationsLeft--;
    return new Sample(point, score.applyAsDouble(point));
  }
}
