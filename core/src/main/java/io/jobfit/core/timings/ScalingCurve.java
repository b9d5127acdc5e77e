package io.jobfit.core.timings;

import io.jobfit.core.pricing.NodeType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.RealVector;

/**
 * A job's time on any cluster, from its completed runs: Amdahl's law in the cluster's vCPUs, times
 * an effect of the node's family and size.
 *
 * <p>The law has one unknown besides its level: the <em>knee</em>, the count of vCPUs at which the
 * serial part takes as long as the parallel one. Every knee on a grid is weighed by how well it
 * fits, and by where other jobs have theirs. The effects are a Gaussian process that only the job's
 * own runs inform, since what a type does to one job says little about another.
 */
public final class ScalingCurve {
  /** These are standard deviations, in the logarithm of time. */
  private static final double NOISE = 0.09;

  private static final double BETWEEN_FAMILIES = 0.1;
  private static final double PER_DOUBLING_OF_A_NODE = 0.1;
  private static final double PER_LOG_OF_INPUT = 0.12;
  private static final double OF_THE_LEVEL = 10;

  /** In the logarithm of the knee, which is 200 vCPUs until runs say otherwise. */
  private static final double USUAL_KNEE = 5.3;

  private static final double KNEE_ERROR = 1.5;
  private static final double KNEE_ERROR_AMONG_JOBS = 0.5;
  private static final double SHARE_OF_ODD_JOBS = 0.05;
  private static final double[] KNEES =
      IntStream.rangeClosed(-10, 110).mapToDouble(i -> i / 10.0).toArray();

  /** {@link #NOISE} counts as so many runs, added to the scatter of the job's own. */
  private static final int RUNS_OF_USUAL_NOISE = 6;

  /** What HDFS, YARN and the system take of each node. */
  private static final double DAEMONS_VCPUS = 0.2;

  private static final int MOST_RUNS = 400;

  private final List<TimedRun> points;
  private final DecompositionSolver covariance;
  private final RealVector[] solved = new RealVector[KNEES.length];
  private final double[] weights = new double[KNEES.length];
  private final double scatter;

  /** A completed run. */
  public record TimedRun(NodeType type, int nodes, double seconds) {}

  /** A time, and the standard deviation of its logarithm. */
  public record TimeEstimate(double seconds, double sigma) {}

  /**
   * Fits the curve.
   *
   * @param otherKnees the {@link #knee} of other jobs
   */
  public ScalingCurve(List<TimedRun> runs, List<Double> otherKnees) {
    this.points = runs.subList(Math.max(0, runs.size() - MOST_RUNS), runs.size());
    int size = points.size();
    double[][] matrix = new double[size][];
    for (int i = 0; i < size; i++) {
      matrix[i] = covariances(points.get(i).type()).toArray();
      matrix[i][i] += NOISE * NOISE;
    }
    this.covariance =
        new CholeskyDecomposition(new Array2DRowRealMatrix(matrix), 1e-9, 1e-12).getSolver();
    double[] misfits = new double[KNEES.length];
    for (int k = 0; k < KNEES.length; k++) {
      double knee = KNEES[k];
      RealVector residuals =
          new ArrayRealVector(
              points.stream()
                  .mapToDouble(
                      run -> Math.log(run.seconds()) - law(run.type(), run.nodes(), knee, 1))
                  .toArray());
      solved[k] = covariance.solve(residuals);
      misfits[k] = solved[k].dotProduct(residuals);
    }
    double least = Arrays.stream(misfits).min().orElseThrow();
    Arrays.setAll(weights, k -> prior(KNEES[k], otherKnees) * Math.exp((least - misfits[k]) / 2));
    double total = Arrays.stream(weights).sum();
    Arrays.setAll(weights, k -> weights[k] / total);
    this.scatter =
        size < RUNS_OF_USUAL_NOISE
            ? 1
            : (RUNS_OF_USUAL_NOISE + least) / (RUNS_OF_USUAL_NOISE + size - 1);
  }

  /** In its logarithm. */
  public double knee() {
    return IntStream.range(0, KNEES.length).mapToDouble(k -> weights[k] * KNEES[k]).sum();
  }

  public TimeEstimate at(NodeType type, int nodes, double inputScale) {
    RealVector beside = covariances(type);
    double mean = 0;
    double square = 0;
    for (int k = 0; k < KNEES.length; k++) {
      double log = law(type, nodes, KNEES[k], inputScale) + beside.dotProduct(solved[k]);
      mean += weights[k] * log;
      square += weights[k] * log * log;
    }
    double unexplained = covariance(type, type) - beside.dotProduct(covariance.solve(beside));
    double variance =
        Math.max(0, square - mean * mean)
            + unexplained
            + scatter * NOISE * NOISE
            + Math.pow(PER_LOG_OF_INPUT * Math.log(inputScale), 2);
    return new TimeEstimate(Math.exp(mean), Math.sqrt(variance));
  }

  /** The serial part is partly start-up and partly stragglers, so it grows by the input's root. */
  private double law(NodeType type, int nodes, double knee, double inputScale) {
    double vcpus = (type.vcpus() - DAEMONS_VCPUS) * type.speedRatioTo(points.get(0).type()) * nodes;
    return Math.log(inputScale / vcpus + Math.sqrt(inputScale) * Math.exp(-knee));
  }

  private RealVector covariances(NodeType type) {
    return new ArrayRealVector(
        points.stream().mapToDouble(run -> covariance(type, run.type())).toArray());
  }

  private static double covariance(NodeType a, NodeType b) {
    double perLog = PER_DOUBLING_OF_A_NODE / Math.log(2);
    return OF_THE_LEVEL * OF_THE_LEVEL
        + (a.family().equals(b.family()) ? BETWEEN_FAMILIES * BETWEEN_FAMILIES / 2 : 0)
        + perLog * perLog * (Math.log(a.vcpus()) * Math.log(b.vcpus()));
  }

  private static double prior(double knee, List<Double> others) {
    double usual = density(knee, USUAL_KNEE, KNEE_ERROR);
    if (others.isEmpty()) {
      return usual;
    }
    double mean = others.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    double variance =
        others.stream().mapToDouble(other -> Math.pow(other - mean, 2)).average().orElseThrow();
    double likeOthers = density(knee, mean, Math.hypot(KNEE_ERROR_AMONG_JOBS, Math.sqrt(variance)));
    return SHARE_OF_ODD_JOBS * usual + (1 - SHARE_OF_ODD_JOBS) * likeOthers;
  }

  private static double density(double value, double mean, double deviation) {
    return Math.exp(-Math.pow((value - mean) / deviation, 2) / 2) / deviation;
  }
}
