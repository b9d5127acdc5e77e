package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.profile.CostFactor;

/**
 * One account of why a run's tasks took as long as they did.
 *
 * @param computing the time of Hadoop's own computing, relative to what was expected
 * @param coreShare the share of a node's cores that a quota or other jobs left to the tasks
 * @param diskNanos what a node's saturated disks add for each byte that its tasks write, or 0
 * @param networkNanos what its saturated link adds for each byte that its reducers fetch, or 0
 * @param waitGrows whether the time in a shuffle that nothing explains follows the records
 */
record Explanation(
    double computing, double coreShare, double diskNanos, double networkNanos, boolean waitGrows) {
  /** What a saturated device adds, by factor. Reads mostly come from the page cache. */
  @SuppressWarnings("EnumOrdinal") // Factors index arrays.
  static double[] deviceNanos(double diskNanos, double networkNanos) {
    double[] nanos = new double[CostFactor.values().length];
    nanos[CostFactor.WRITE_LOCAL_IO_COST.ordinal()] = diskNanos;
    nanos[CostFactor.WRITE_HDFS_IO_COST.ordinal()] = diskNanos;
    nanos[CostFactor.NETWORK_COST.ordinal()] = networkNanos;
    return nanos;
  }
}
