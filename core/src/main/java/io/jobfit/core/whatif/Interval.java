package io.jobfit.core.whatif;

/** The 80% interval around a predicted time, whose logarithm has a normal error. */
public final class Interval {
  /** A normal distribution has 80% of its mass within this many standard deviations. */
  private static final double EIGHTY_PERCENT = 1.2816;

  private Interval() {}

  public static double low(double seconds, double sigma) {
    return high(seconds, -sigma);
  }

  public static double high(double seconds, double sigma) {
    return seconds * Math.exp(EIGHTY_PERCENT * sigma);
  }

  /** The deviation whose interval ends so far, in the logarithm, from the prediction. */
  public static double sigmaToReach(double logError) {
    return logError / EIGHTY_PERCENT;
  }
}
