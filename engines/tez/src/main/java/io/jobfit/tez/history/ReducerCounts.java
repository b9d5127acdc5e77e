package io.jobfit.tez.history;

import io.jobfit.dag.run.Stage.Partitioning;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.tez.run.TezSetting;

/**
 * Tells where a reducer vertex got its count. The history has neither Hive's estimate nor the
 * buckets of a table that is written.
 */
final class ReducerCounts {
  /** Hive's statistics are taken to be within this factor of the bytes that were really read. */
  private static final double ESTIMATE_DOUBT = 10;

  private ReducerCounts() {}

  static Partitioning of(Vertex vertex, int tasks, TaskTotals own, DagEvents dag) {
    // A single reducer may be one that the plan needs, as for an order.
    if (tasks <= 1 || dag.settings.forcedReducers() > 0) {
      return Partitioning.FIXED;
    }
    // Hive lets Tez adjust only the counts that it has estimated.
    if (dag.settings.adjustsReducers() && dag.wiring(vertex).hasShuffleManager()) {
      return Partitioning.SHUFFLE_SETTING;
    }
    boolean mayFillBuckets = vertex.tableRows > 0 && dag.mayWriteBuckets();
    if ((mayFillBuckets || !dag.showsItsSettings()) && !fitsEstimate(tasks, own, dag)) {
      return Partitioning.FIXED;
    }
    if (!mayFillBuckets) {
      return Partitioning.SHUFFLE_SETTING;
    }
    // A shuffle that only deals rows out to a table is there for its buckets or its partitions.
    // Hive may also merge the one for buckets with that of a group or a join.
    return vertex.tableRows == own.shuffleReadRecords() && vertex.dynamicPartitions == 0
        ? Partitioning.FIXED
        : Partitioning.INPUT_SIZE;
  }

  private static boolean fitsEstimate(int tasks, TaskTotals own, DagEvents dag) {
    double each = (double) dag.settings.get(TezSetting.BYTES_PER_REDUCER);
    long most = dag.settings.get(TezSetting.MAX_REDUCERS);
    long scanned =
        dag.attempts().filter(one -> one.succeeded).mapToLong(one -> one.totals.inputBytes()).sum();
    return tasks <= most
        && (tasks - 1) * each <= ESTIMATE_DOUBT * Math.max(scanned, own.shuffleReadBytes())
        && (tasks == most || ESTIMATE_DOUBT * tasks * each >= own.shuffleReadBytes());
  }
}
