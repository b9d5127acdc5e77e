package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.phases.CombinerCurve.Point;
import io.jobfit.mapreduce.phases.CombinerCurve.Spills;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.analysis.solvers.BrentSolver;

/**
 * Keys whose frequencies fall by a power of their rank.
 *
 * @param exponent 0 if all are equally likely, and about 1 for words
 */
record ZipfKeys(double keys, double exponent) {
  private static final double MOST_KEYS = 1e12;
  private static final double MOST_EXPONENT = 4;

  /** Ranks are summed in so many bands, each wider than the last by the same factor. */
  private static final int BANDS = 20;

  /** The keys that leave what the spills did, and as nearly as they can what a larger batch did. */
  static ZipfKeys through(Spills spills, Point larger) {
    double logKeys =
        root(
            log -> through(spills, Math.exp(log)).excess(larger),
            Math.log(larger.left()),
            Math.log(Math.max(MOST_KEYS, larger.left())));
    return through(spills, Math.exp(logKeys));
  }

  private static ZipfKeys through(Spills spills, double keys) {
    return new ZipfKeys(
        keys, root(exponent -> -new ZipfKeys(keys, exponent).excess(spills), 0, MOST_EXPONENT));
  }

  private double excess(Point point) {
    return Math.log(distinctAmong(point.records()) / point.left());
  }

  private double excess(Spills spills) {
    return Math.log(spills.leftBy(this::distinctAmong) / spills.left());
  }

  double distinctAmong(double records) {
    double widening = Math.pow(2 * keys + 1, 1.0 / BANDS);
    double falling = Math.pow(widening, -exponent);
    double firstWidth = (widening - 1) / 2;
    double mass = 0;
    for (int band = 0; band < BANDS; band++) {
      mass = mass * widening * falling + firstWidth;
    }
    double distinct = 0;
    double width = firstWidth;
    double repeats = records / mass;
    for (int band = 0; band < BANDS; band++) {
      distinct -= width * Math.expm1(-repeats);
      width *= widening;
      repeats *= falling;
    }
    return distinct;
  }

  /** Where a rising function is 0, or the end that is nearest to it. */
  private static double root(DoubleUnaryOperator rising, double low, double high) {
    if (rising.applyAsDouble(low) >= 0) {
      return low;
    }
    if (rising.applyAsDouble(high) <= 0) {
      return high;
    }
    return new BrentSolver(1e-4).solve(Integer.MAX_VALUE, rising::applyAsDouble, low, high);
  }
}
