package io.jobfit.mapreduce.whatif;

import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Least squares with a Gaussian prior and bounds on each unknown, by an active set. It works in
 * standard deviations from the prior, so unknowns of any magnitude are alike to it.
 */
final class BoundedRidge {
  private final double[] prior;
  private final double[] priorDeviation;
  private final double[] least;
  private final double[] most;
  private final double[][] precision;
  private final double[] pull;

  BoundedRidge(double[] prior, double[] priorDeviation, double[] least, double[] most) {
    int size = prior.length;
    this.prior = prior;
    this.priorDeviation = priorDeviation;
    this.least =
        IntStream.range(0, size)
            .mapToDouble(i -> (least[i] - prior[i]) / priorDeviation[i])
            .toArray();
    this.most =
        IntStream.range(0, size)
            .mapToDouble(i -> (most[i] - prior[i]) / priorDeviation[i])
            .toArray();
    this.precision = new double[size][size];
    this.pull = new double[size];
    for (int i = 0; i < size; i++) {
      precision[i][i] = 1;
    }
  }

  /** Adds that these coefficients times the unknowns came to this value, give or take the noise. */
  void observe(double[] coefficients, double value, double noise) {
    double[] row = new double[prior.length];
    double residual = value;
    for (int i = 0; i < row.length; i++) {
      row[i] = Math.min(1e5, coefficients[i] * priorDeviation[i] / noise);
      residual -= coefficients[i] * prior[i];
    }
    for (int i = 0; i < row.length; i++) {
      pull[i] += row[i] * residual / noise;
      for (int j = 0; j < row.length; j++) {
        precision[i][j] += row[i] * row[j];
      }
    }
  }

  double[] solve() {
    double[] at = new double[prior.length];
    boolean[] bound = new boolean[prior.length];
    for (int round = 0; round < 5 * at.length; round++) {
      if (!stepUntilBlocked(at, bound) && !releaseOne(at, bound)) {
        break;
      }
    }
    return IntStream.range(0, at.length)
        .mapToDouble(i -> prior[i] + at[i] * priorDeviation[i])
        .toArray();
  }

  /** The share of each unknown's prior variance that the observations removed. */
  double[] varianceExplained() {
    RealMatrix covariance = solver(new Array2DRowRealMatrix(precision)).getInverse();
    return IntStream.range(0, prior.length)
        .mapToDouble(i -> Math.max(0, 1 - covariance.getEntry(i, i)))
        .toArray();
  }

  /** Moves the free unknowns toward their best values, and says whether one met a bound. */
  private boolean stepUntilBlocked(double[] at, boolean[] bound) {
    int[] free = IntStream.range(0, at.length).filter(i -> !bound[i]).toArray();
    if (free.length == 0) {
      return false;
    }
    double[] slope = IntStream.of(free).mapToDouble(i -> downhill(i, at)).toArray();
    double[] step =
        solver(new Array2DRowRealMatrix(precision, false).getSubMatrix(free, free))
            .solve(new ArrayRealVector(slope, false))
            .toArray();
    double length = 1;
    int blocked = -1;
    for (int k = 0; k < free.length; k++) {
      double capacity = (step[k] < 0 ? least : most)[free[k]] - at[free[k]];
      if (Math.abs(step[k]) * length > Math.abs(capacity)) {
        length = Math.abs(capacity / step[k]);
        blocked = free[k];
      }
    }
    for (int k = 0; k < free.length; k++) {
      at[free[k]] += length * step[k];
    }
    if (blocked >= 0) {
      bound[blocked] = true;
    }
    return blocked >= 0;
  }

  /** Frees an unknown that would rather leave its bound, and says whether there was one. */
  private boolean releaseOne(double[] at, boolean[] bound) {
    for (int i = 0; i < at.length; i++) {
      boolean atLeast = at[i] - least[i] < most[i] - at[i];
      if (bound[i] && downhill(i, at) * (atLeast ? 1 : -1) > 1e-6) {
        bound[i] = false;
        return true;
      }
    }
    return false;
  }

  private double downhill(int i, double[] at) {
    double slope = pull[i];
    for (int j = 0; j < at.length; j++) {
      slope -= precision[i][j] * at[j];
    }
    return slope;
  }

  private static DecompositionSolver solver(RealMatrix matrix) {
    return new CholeskyDecomposition(matrix).getSolver();
  }
}
