package io.jobfit.mapreduce.phases;

/** The arithmetic of Hadoop's multi-pass merge. */
public final class Merges {
  private static final double LOG_2 = Math.log(2);
  private static final double LOG_DEFAULT_FACTOR = Math.log(10);

  private Merges() {}

  /**
   * How many of these equal segments are rewritten before the final pass. Hadoop merges the
   * smallest first, and makes the first pass just wide enough for every later one to be full.
   */
  public static double rewritten(double segments, double factor) {
    if (segments <= factor) {
      return 0;
    }
    double fullLevel = factor;
    int levels = 0;
    while (fullLevel * factor < segments) {
      fullLevel *= factor;
      levels++;
    }
    double extra = segments - fullLevel;
    return levels * segments + extra + Math.ceil(extra / (factor - 1));
  }

  /**
   * What a record costs in a merge this wide, relative to one of ten segments. Half of that is
   * reading and writing the record, and half is comparing, which grows with the depth of the heap.
   */
  static double effort(double width) {
    return 0.5 + 0.5 * Math.log(Math.max(1, width)) / LOG_DEFAULT_FACTOR;
  }

  static double comparisonsToSort(double records) {
    return records * Math.log(Math.max(2, records)) / LOG_2;
  }
}
