package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.profile.CostFactor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.util.MathArrays;

/**
 * Weighs the causes of a run's time: slow computing, too few cores, a saturated disk, a saturated
 * link, or a wait that nothing explains. Each combination on a grid gets its prior probability,
 * times the likelihood of the run's {@link Reading}s. So a device is blamed only if a rate that a
 * machine could have accounts for the time.
 *
 * @param slowDevices with the slowest devices that the run leaves plausible
 * @param fastDevices with the fastest
 */
record Bottlenecks(Explanation likeliest, Explanation slowDevices, Explanation fastDevices) {
  private static final double[] SLOWNESS =
      IntStream.rangeClosed(-2, 5).mapToDouble(step -> Math.pow(1.5, step)).toArray();
  private static final double[] SLOWNESS_PRIOR = logNormal(SLOWNESS, 1, 0.6);

  private static final double[] CORE_SHARES = {1, 0.65, 0.45, 0.3, 0.2};
  private static final double[] CORE_SHARE_PRIOR = {0.8, 0.07, 0.06, 0.04, 0.03};

  /** The explanations that are carried leave out so much probability at each end. */
  private static final double TAIL = 0.1;

  /** What the combinations with one pair of device rates add up to. */
  private static final class Cell {
    final double[] byCoreShare = new double[CORE_SHARES.length];
    final double[] logSlowness = new double[CORE_SHARES.length];
  }

  static Bottlenecks of(List<Reading> readings, MapReduceClusterStats stats) {
    Reading[] withLink = readings.stream().filter(one -> one.network() > 0).toArray(Reading[]::new);
    Reading[] others = readings.stream().filter(one -> one.network() == 0).toArray(Reading[]::new);
    double[] diskPrior = DeviceRates.prior(CostFactor.WRITE_LOCAL_IO_COST, stats);
    double[] networkPrior = DeviceRates.prior(CostFactor.NETWORK_COST, stats);
    Cell[][] cells = new Cell[DeviceRates.STEPS][DeviceRates.STEPS];
    for (Cell[] row : cells) {
      Arrays.setAll(row, unused -> new Cell());
    }
    double[] disk = new double[DeviceRates.STEPS];
    double[] network = new double[DeviceRates.STEPS];
    double best = 0;
    for (int q = 0; q < CORE_SHARES.length; q++) {
      double[] crowding = crowding(others, CORE_SHARES[q]);
      double[] crowdingWithLink = crowding(withLink, CORE_SHARES[q]);
      for (int c = 0; c < SLOWNESS.length; c++) {
        double log = Math.log(SLOWNESS[c]);
        for (int d = 0; d < disk.length; d++) {
          double some =
              CORE_SHARE_PRIOR[q]
                  * SLOWNESS_PRIOR[c]
                  * diskPrior[d]
                  * likelihood(others, crowding, c, d, 0);
          best = Math.max(best, some);
          // What the other readings all but rule out is not worth the inner loop.
          for (int n = 0; n < network.length && some >= best / 1000; n++) {
            double all = some * networkPrior[n] * likelihood(withLink, crowdingWithLink, c, d, n);
            cells[d][n].byCoreShare[q] += all;
            cells[d][n].logSlowness[q] += all * log;
            disk[d] += all;
            network[n] += all;
          }
        }
      }
    }
    double d = DeviceRates.likeliest(disk);
    double n = DeviceRates.likeliest(network);
    return new Bottlenecks(
        at(cells, d, n, false),
        at(
            cells,
            Math.max(d, DeviceRates.quantile(disk, 1 - TAIL)),
            Math.max(n, DeviceRates.quantile(network, 1 - TAIL)),
            true),
        at(
            cells,
            Math.min(d, DeviceRates.quantile(disk, TAIL)),
            Math.min(n, DeviceRates.quantile(network, TAIL)),
            false));
  }

  /** These device rates, with the cores and the computing that go best with them. */
  private static Explanation at(Cell[][] cells, double disk, double network, boolean waitGrows) {
    Cell cell = cells[(int) Math.round(disk)][(int) Math.round(network)];
    int q = new ArrayRealVector(cell.byCoreShare, false).getMaxIndex();
    boolean weighed = cell.byCoreShare[q] > 0;
    return new Explanation(
        weighed ? Math.exp(cell.logSlowness[q] / cell.byCoreShare[q]) : 1,
        weighed ? CORE_SHARES[q] : 1,
        DeviceRates.nanosAt(disk),
        DeviceRates.nanosAt(network),
        waitGrows);
  }

  private static double[] crowding(Reading[] readings, double coreShare) {
    return Arrays.stream(readings).mapToDouble(one -> one.demand().crowding(coreShare)).toArray();
  }

  private static double likelihood(
      Reading[] readings, double[] crowding, int slowness, int disk, int network) {
    double product = 1;
    for (int i = 0; i < readings.length; i++) {
      product *=
          readings[i].likelihood(
              crowding[i], SLOWNESS[slowness], DeviceRates.nanos(disk), DeviceRates.nanos(network));
    }
    return product;
  }

  static double[] logNormal(double[] values, double median, double sigma) {
    return MathArrays.normalizeArray(
        Arrays.stream(values)
            .map(value -> Math.exp(-Math.pow(Math.log(value / median) / sigma, 2) / 2))
            .toArray(),
        1);
  }
}
