package io.jobfit.core.policy;

/** What tuning minimizes. */
public enum Objective {
  /** Time and container memory together, without getting slower. */
  BALANCED,
  /** Launch to finish. */
  TIME,
  /** Container memory times the time that it is allocated, even if the job gets slower. */
  RESOURCES;

  /** How much of the second measure counts, so that it only breaks ties. */
  private static final double TIE_BREAK = 0.02;

  /**
   * Scores an outcome, given as ratios to the present one. The present scores 1, and less is
   * better.
   */
  public double score(double timeRatio, double memoryRatio) {
    double timeWeight =
        switch (this) {
          case BALANCED -> 0.5;
          case TIME -> 1 - TIE_BREAK;
          case RESOURCES -> TIE_BREAK;
        };
    boolean worse = (this == RESOURCES ? memoryRatio : timeRatio) > 1 + 1e-9;
    return worse
        ? Double.POSITIVE_INFINITY
        : Math.pow(timeRatio, timeWeight) * Math.pow(memoryRatio, 1 - timeWeight);
  }
}
