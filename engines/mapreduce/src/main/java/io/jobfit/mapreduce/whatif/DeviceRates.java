package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.CostSum;
import io.jobfit.mapreduce.profile.CostFactor;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** A grid of what a saturated device may add to a byte, and distributions over it. */
final class DeviceRates {
  /**
   * The first is no saturation. The others go from 125 MB a second for a whole node down to 2.3.
   */
  static final int STEPS = 20;

  private static final double FASTEST_NANOS = 8;
  private static final double STEP = 1.25;
  private static final double[] NANOS =
      IntStream.range(0, STEPS).mapToDouble(DeviceRates::nanosAt).toArray();

  /** How often a device is saturated. It then usually moves about 35 MB a second. */
  private static final double SATURATED = 0.2;

  private static final double[] USUAL = blend(bell(30, 1.2), SATURATED, only(0));

  private DeviceRates() {}

  static double nanos(int step) {
    return NANOS[step];
  }

  static double nanosAt(double step) {
    return step == 0 ? 0 : FASTEST_NANOS * Math.pow(STEP, step - 1);
  }

  /** Before a run is looked at. Where the cluster's runs have saturated a device, this may too. */
  static double[] prior(CostFactor factor, MapReduceClusterStats stats) {
    CostSum seen = stats.costs().get(factor);
    if (seen == null) {
      return USUAL;
    }
    double nanos = factor.typicalNanos() * Math.exp(seen.weightedLog() / (double) seen.weight());
    double belief = 0.9 * seen.weight() / (seen.weight() + CostSum.PARTS);
    return blend(
        nanos > factor.mostNanos() ? bell(nanos, 0.4) : only(0),
        belief * (nanos > factor.mostNanos() ? 1 : 0.5),
        USUAL);
  }

  /** No saturation, unless that is the less likely; and then the mean step. */
  static double likeliest(double[] weights) {
    double saturated = 0;
    double sum = 0;
    for (int step = 1; step < STEPS; step++) {
      saturated += weights[step];
      sum += step * weights[step];
    }
    return saturated > weights[0] ? sum / saturated : 0;
  }

  static int quantile(double[] weights, double share) {
    double left = share * StatUtils.sum(weights) - weights[0];
    int step = 0;
    while (left > 0 && step < STEPS - 1) {
      left -= weights[++step];
    }
    return step;
  }

  private static double[] only(int step) {
    return IntStream.range(0, STEPS).mapToDouble(other -> other == step ? 1 : 0).toArray();
  }

  private static double[] bell(double median, double sigma) {
    return Bottlenecks.logNormal(NANOS, median, sigma);
  }

  private static double[] blend(double[] some, double share, double[] rest) {
    return MathArrays.ebeAdd(MathArrays.scale(share, some), MathArrays.scale(1 - share, rest));
  }
}
