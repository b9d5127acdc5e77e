package io.jobfit.store;

import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.api.java.JavaRDD;

/**
 * Deletes old runs. Their files stay in the ledger, so that they are not read again, and their
 * summaries stay for their cost.
 */
public record Retention(SparkTables tables) {
  /**
   * Deletes the runs that started this long before their cluster's newest, so that a history that
   * has stopped coming is not lost. The runs of training benchmarks stay. Returns how many have
   * gone, which the heads then leave out.
   */
  public long deleteRunsOlderThan(Heads heads, Duration age, Instant now) {
    Map<String, Long> newest = RunTable.latestStarts(heads.units().map(UnitRuns::latest));
    long nowMs = now.toEpochMilli();
    Predicate<RunSummary> isOld =
        (Predicate<RunSummary> & Serializable)
            summary ->
                summary.purpose() != RunPurpose.BENCHMARK
                    && summary.startMs()
                        < Math.min(nowMs, newest.getOrDefault(summary.cluster(), 0L))
                            - age.toMillis();
    JavaRDD<RunSummary> old = heads.summaries().filter(isOld::test);
    long count = old.count();
    if (count > 0) {
      new ResultTable<>(tables, ResultTable.DELETED_RUNS).save(old.map(RunSummary::withoutDetail));
      new RunTable(tables).delete(old);
      heads.forget(isOld);
    }
    return count;
  }
}
