package io.jobfit.workloads.data;

import java.util.Arrays;
import java.util.Random;

/** Draws ranks from 0, each with a chance in proportion to {@code (rank + 1)^-exponent}. */
final class Zipf {
  private final double[] cumulative;

  Zipf(int ranks, double exponent) {
    cumulative = new double[ranks];
    double sum = 0;
    for (int rank = 0; rank < ranks; rank++) {
      sum += StrictMath.pow(rank + 1, -exponent);
      cumulative[rank] = sum;
    }
  }

  int next(Random random) {
    int found =
        Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
    return found >= 0 ? found : -found - 1;
  }
}
