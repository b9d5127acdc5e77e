package io.jobfit.dag.model;

/**
 * The settings of an engine that counts a stage's tasks from its data, as Hive on Tez does.
 *
 * @param leastSplitBytes splits are grouped to fill the cluster's containers, within these bounds
 */
public record TaskSizes(
    double leastSplitBytes, double mostSplitBytes, double reducerBytes, int mostReducers) {

  /** Tez makes so many groups for each container that fits. */
  private static final double WAVES = 1.7;

  /** Groups are uneven, so a mean within this factor of a bound is taken to be at it. */
  private static final double AT_BOUND = 1.5;

  /**
   * The groups of a stage that had so many of so many bytes, on so many slots, with the earlier
   * sizes.
   */
  double groups(TaskSizes before, int count, double bytes, int slots, double volume) {
    double each = bytes / count;
    double wanted =
        each * AT_BOUND >= before.mostSplitBytes
            ? Math.min(count, WAVES * slots)
            : each <= AT_BOUND * before.leastSplitBytes ? Math.max(count, WAVES * slots) : count;
    // Groups far over the bound are files that cannot be split.
    double least = Math.max(leastSplitBytes, each > AT_BOUND * before.mostSplitBytes ? each : 0);
    double size = bytes * volume / wanted;
    return Math.max(1, bytes * volume / Math.max(least, Math.min(mostSplitBytes, size)));
  }

  /** Hive's estimate of a stage's bytes is not logged, but the count that it gave shows it. */
  double reducers(TaskSizes before, int count, double bytes, double volume) {
    double estimate =
        Math.max((count - 0.5) * before.reducerBytes, count < before.mostReducers ? 0 : bytes);
    return Math.min(mostReducers, Math.ceil(estimate * volume / reducerBytes));
  }
}
