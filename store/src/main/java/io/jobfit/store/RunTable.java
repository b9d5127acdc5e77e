package io.jobfit.store;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.row.StoredRun;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The {@code runs} table. */
public final class RunTable {
  private final SparkTables tables;

  /** Work on one partition, on an executor. Its results are held in memory, so keep them small. */
  public interface Work<T, R> extends Serializable {
    List<R> apply(Iterator<T> items, RunAccess runs) throws Exception;
  }

  RunTable(SparkTables tables) {
    this.tables = tables;
  }

  public JavaRDD<StoredRun> all() {
    Engines engines = tables.engines();
    return tables.scan(Schema.RUNS, new Scan(), row -> RunCells.run(row, engines));
  }

  /** Each run as its codec wrote it, for copying. */
  public JavaRDD<Tuple2<RunSummary, byte[]>> encoded() {
    return tables.scan(
        Schema.RUNS, new Scan(), row -> new Tuple2<>(RunCells.summary(row), RunCells.body(row)));
  }

  /** The heads of all runs, which are far cheaper to read than the runs. */
  public JavaRDD<RunSummary> summaries() {
    return tables.scan(Schema.RUNS, new Scan().addFamily(Schema.DATA), RunCells::summary);
  }

  /** The heads of those among these runs that are stored. */
  public JavaRDD<RunSummary> summaries(JavaRDD<RunKey> keys) {
    return tables.get(Schema.RUNS, keys, RunCells::summaryOnly, RunCells::summary);
  }

  public long count() {
    return summaries().count();
  }

  /** Stores the runs, in place of any with the same key. No key may occur twice among them. */
  public void save(JavaRDD<StoredRun> runs) {
    inPartitions(
            runs,
            (items, access) -> {
              while (items.hasNext()) {
                access.save(items.next());
              }
              return List.of();
            })
        .count();
  }

  /**
   * Deletes runs with their profiles. The run goes last: while it is there, the rest can be found.
   */
  void delete(JavaRDD<RunSummary> summaries) {
    tables.mutate(
        Schema.PROFILES,
        summaries.flatMap(summary -> ProfileTable.forgetting(summary.key()).iterator()));

    tables.mutate(Schema.RUNS, summaries.map(summary -> new Delete(Keys.run(summary.key()))));
  }

  /**
   * Lets executors look up and save single runs. The work is done each time the result is computed,
   * and what it saved is in the store once its partition is complete.
   */
  public <T, R> JavaRDD<R> inPartitions(JavaRDD<T> items, Work<T, R> work) {
    Engines engines = tables.engines();
    return tables.inPartitions(
        items,
        (partition, connection) -> {
          try (RunAccess access = new RunAccess(connection, engines)) {
            return work.apply(partition, access);
          }
        });
  }
}
