package io.jobfit.store;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.StoredRun;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The {@code runs} table. */
public record RunTable(SparkTables tables) {
  /** Work on one partition, on an executor. Its results are held in memory, so keep them small. */
  public interface Work<T, R> extends Serializable {
    List<R> apply(Iterator<T> items, RunAccess runs) throws Exception;
  }

  /** The same for one item. */
  public interface ItemWork<T, R> extends Serializable {
    List<R> apply(T item, RunAccess runs) throws Exception;
  }

  public JavaRDD<StoredRun> all() {
    Engines engines = tables.engines();
    return tables.scan(Schema.RUNS, new Scan(), row -> RunCells.run(row, engines));
  }

  /** The heads of all runs, which are far cheaper to read than the runs. */
  public JavaRDD<RunSummary> summaries() {
    return tables.scan(
        Schema.RUNS, new Scan().addColumn(Schema.DATA, Schema.VALUE), RunCells::summary);
  }

  /** Every run's digest, with its summary still encoded. */
  public JavaRDD<RunHead> heads() {
    return tables.scan(Schema.RUNS, RunCells.heads(), RunCells::head);
  }

  /** The heads of those among these runs that are stored. */
  public JavaRDD<RunSummary> summaries(JavaRDD<RunKey> keys) {
    return tables.get(Schema.RUNS, keys, RunCells::summaryOnly, RunCells::summary);
  }

  /** When each cluster's latest run among these started. */
  public static Map<String, Long> latestStarts(JavaRDD<RunSummary> runs) {
    return new HashMap<>(
        runs.mapToPair(run -> new Tuple2<>(run.cluster(), run.startMs()))
            .reduceByKey(Math::max, 1)
            .collectAsMap());
  }

  public long count() {
    return countByCluster().values().stream().mapToLong(Long::longValue).sum();
  }

  public Map<String, Long> countByCluster() {
    return new HashMap<>(
        tables
            .scan(Schema.RUNS, RunCells.keys(), row -> Keys.runOf(row.getRow()).cluster())
            .countByValue());
  }

  /** Works out again what is kept beside each run. */
  void recompute() {
    save(all());
  }

  /** The same for those among these that are stored. No key may occur twice. */
  public void recompute(JavaRDD<RunKey> keys) {
    flatMap(
            keys,
            (key, access) -> {
              for (StoredRun run : access.findAll(List.of(key))) {
                access.save(run);
              }
              return List.of();
            })
        .count();
  }

  /** Stores the runs, in place of any with the same key. No key may occur twice among them. */
  public void save(JavaRDD<StoredRun> runs) {
    flatMap(
            runs,
            (run, access) -> {
              access.save(run);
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

  /** As {@link #inPartitions}, an item at a time. */
  public <T, R> JavaRDD<R> flatMap(JavaRDD<T> items, ItemWork<T, R> work) {
    return inPartitions(
        items,
        (partition, access) -> {
          List<R> results = new ArrayList<>();
          while (partition.hasNext()) {
            results.addAll(work.apply(partition.next(), access));
          }
          return results;
        });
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
