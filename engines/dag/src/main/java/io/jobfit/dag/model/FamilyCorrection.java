package io.jobfit.dag.model;

import java.util.Arrays;
import java.util.List;

/**
 * How far the simulation is off, learnt from real runs by Gaussian process regression (kriging).
 * The error of the logarithm of the time is taken to wander as the circumstances change, and each
 * run has noise of its own. So runs count the more, the nearer they are to the question, and the
 * interval widens with the distance from them all.
 */
final class FamilyCorrection {
  /** The usual standard deviation of like runs. */
  private static final double USUAL_NOISE = 0.035;

  /** The mean error is left to the runs. */
  private static final double LEVEL_VARIANCE = 4;

  /** How many times the usual noise, and the usual wandering, a family may have. */
  private static final double[] MULTIPLES = {0.6, 0.8, 1.1, 1.7, 3};

  /** The standard deviation of the logarithm of those multiples among families. */
  private static final double MULTIPLE_DOUBT = 0.5;

  /** A run that the others miss by more standard deviations than this is partly discounted. */
  private static final double OUTLIER = 2;

  /**
   * The next run may be such a one too. Each widens the interval as if it were at most this far
   * off.
   */
  private static final double FREAK = 0.2;

  /** The noise and the wandering are themselves only estimates. */
  private static final double ESTIMATION_MARGIN = 1.1;

  /** The distance at which the error's change is as large as the distance. */
  private static final double UNIT = 0.1;

  /**
   * A real run.
   *
   * @param position its circumstances, in units of the error that they usually cause; the
   *     baseline's are all 0
   * @param error the logarithm of its real time over its simulated one
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Residual(double[] position, double error) {}

  /** A logarithm to add to that of the simulated time, and its standard deviation. */
  record Correction(double shift, double sigma) {}

  private final List<Residual> runs;
  private final double[] fromBaseline;
  private final Fit fit;
  private final double freakVariance;

  FamilyCorrection(List<Residual> runs) {
    this.runs = runs;
    int count = runs.size();
    this.fromBaseline =
        runs.stream()
            .mapToDouble(run -> wander(run.position(), new double[run.position().length]))
            .toArray();
    double[][] shared = new double[count][];
    Arrays.setAll(shared, i -> shared(runs.get(i).position(), fromBaseline[i]));
    double[] discounts = new double[count];
    Fit best = new Fit(shared, 1, USUAL_NOISE, discounts);
    if (count > 2) {
      discounts = best.outliers(discounts);
      discounts = new Fit(shared, 1, USUAL_NOISE, discounts).outliers(discounts);
    }
    double bestScore = Double.NEGATIVE_INFINITY;
    for (double wandering : count > 1 ? MULTIPLES : new double[0]) {
      for (double noise : MULTIPLES) {
        Fit tried = new Fit(shared, wandering * wandering, noise * USUAL_NOISE, discounts);
        double unusual = Math.hypot(Math.log(wandering), Math.log(noise)) / MULTIPLE_DOUBT;
        double score = tried.logLikelihood - unusual * unusual / 2;
        if (score > bestScore) {
          best = tried;
          bestScore = score;
        }
      }
    }
    this.fit = best;
    this.freakVariance =
        Arrays.stream(discounts).map(more -> Math.min(more, FREAK * FREAK)).average().orElse(0);
  }

  Correction at(double[] position) {
    double own = wander(position, new double[position.length]);
    double[] shared = shared(position, own);
    for (int i = 0; i < shared.length; i++) {
      shared[i] = LEVEL_VARIANCE + fit.wandering * shared[i];
    }
    double[] whitened = fit.whiten(shared);
    double variance =
        LEVEL_VARIANCE + fit.wandering * own - dot(whitened, whitened, whitened.length);
    return new Correction(
        dot(whitened, fit.errors, whitened.length),
        ESTIMATION_MARGIN * Math.sqrt(Math.max(0, variance) + noise() * noise()));
  }

  /** The standard deviation of the logarithm of like runs' times. */
  double noise() {
    return Math.sqrt(fit.noise * fit.noise + freakVariance);
  }

  /** The covariance of the error at a position with that of each run. */
  private double[] shared(double[] position, double own) {
    double[] shared = new double[runs.size()];
    for (int i = 0; i < shared.length; i++) {
      shared[i] = (own + fromBaseline[i] - wander(position, runs.get(i).position())) / 2;
    }
    return shared;
  }

  /**
   * The variance of the error's change between two positions. It grows as the distance to the power
   * of 1.5: between a random walk, which forgets a trend, and a line, which trusts it forever.
   */
  private static double wander(double[] from, double[] to) {
    double squares = 0;
    for (int i = 0; i < from.length; i++) {
      squares += (from[i] - to[i]) * (from[i] - to[i]);
    }
    double distance = Math.sqrt(squares) / UNIT;
    return UNIT * UNIT * distance * Math.sqrt(distance);
  }

  private static double dot(double[] a, double[] b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The runs' covariance under one noise and one rate of wandering, as its Cholesky factor. */
  private final class Fit {
    final double wandering;
    final double noise;
    final double[] errors;
    final double logLikelihood;
    private final double[][] lower;

    Fit(double[][] shared, double wandering, double noise, double[] discounts) {
      this.wandering = wandering;
      this.noise = noise;
      this.lower = new double[shared.length][];
      double logDeterminant = 0;
      for (int i = 0; i < lower.length; i++) {
        double[] row = new double[i + 1];
        lower[i] = row;
        for (int j = 0; j <= i; j++) {
          double rest = LEVEL_VARIANCE + wandering * shared[i][j] - dot(row, lower[j], j);
          row[j] = j < i ? rest / lower[j][j] : Math.sqrt(rest + noise * noise + discounts[i]);
        }
        logDeterminant += Math.log(row[i]);
      }
      this.errors = whiten(runs.stream().mapToDouble(Residual::error).toArray());
      this.logLikelihood = -logDeterminant - dot(errors, errors, errors.length) / 2;
    }

    double[] whiten(double[] values) {
      for (int i = 0; i < values.length; i++) {
        values[i] = (values[i] - dot(lower[i], values, i)) / lower[i][i];
      }
      return values;
    }

    /** Further variance for each run, by how far the others miss it. */
    double[] outliers(double[] discounts) {
      double[] more = new double[lower.length];
      for (int i = 0; i < more.length; i++) {
        double[] unit = new double[more.length];
        unit[i] = 1;
        whiten(unit);
        double variance = 1 / dot(unit, unit, unit.length);
        double miss = dot(unit, errors, unit.length) * variance;
        more[i] = Math.max(0, miss * miss - OUTLIER * OUTLIER * (variance - discounts[i]));
      }
      return more;
    }
  }
}
