package io.jobfit.store;

import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/**
 * Deletes old runs. Their files stay in the ledger, so that they are not read again, and their
 * summaries stay for their cost.
 */
public record Retention(SparkTables tables) {
  /**
   * Deletes the runs that started this long before their cluster's newest, so that a history that
   * has stopped coming is not lost. The runs of training benchmarks stay. Returns how many have
   * gone.
   */
  public long deleteRunsOlderThan(Duration age, Instant now) {
    JavaRDD<RunSummary> summaries =
        new RunTable(tables).summaries().persist(StorageLevel.MEMORY_AND_DISK());
    try {
      Map<String, Long> newest = RunTable.latestStarts(summaries);
      long nowMs = now.toEpochMilli();
      JavaRDD<RunSummary> old =
          summaries.filter(
              summary ->
                  summary.purpose() != RunPurpose.BENCHMARK
                      && summary.startMs()
                          < Math.min(nowMs, newest.getOrDefault(summary.cluster(), 0L))
                              - age.toMillis());
      long count = old.count();
      if (count > 0) {
        new ResultTable<>(tables, ResultTable.DELETED_RUNS)
            .save(old.map(RunSummary::withoutDetail));
        new RunTable(tables).delete(old);
      }
      return count;
    } finally {
      summaries.unpersist();
    }
  }
}
