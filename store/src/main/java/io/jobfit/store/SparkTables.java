package io.jobfit.store;

import com.google.common.collect.Iterators;
import io.jobfit.core.engine.Engines;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.spark.JavaHBaseContext;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/**
 * Scans, bulk gets and bulk puts through hbase-spark. Its DataFrame source is left alone, because
 * its filter push-down can return a row twice.
 */
public final class SparkTables {
  private static final int GETS_PER_CALL = 100;

  private final SparkContext spark;
  private final JavaHBaseContext hbase;
  private final Engines engines;
  private final Connection connection;

  /** Work on one partition, which must be done with the connection when it returns. */
  public interface Work<T, R> extends Serializable {
    List<R> apply(Iterator<T> items, Connection connection) throws Exception;
  }

  SparkTables(JavaSparkContext spark, Connection connection, Engines engines) {
    this.connection = connection;
    this.engines = engines;
    this.spark = spark.sc();
    this.hbase = new LoginKeepingContext(spark, new Configuration(connection.getConfiguration()));
  }

  public Engines engines() {
    return engines;
  }

  /** How many tasks can run at once. */
  public int parallelism() {
    return spark.defaultParallelism();
  }

  boolean uses(SparkContext context) {
    return spark.equals(context);
  }

  public <R> JavaRDD<R> scan(Schema schema, Scan scan, Function<Result, R> decode) {
    return scan(schema, scan, List.of(), decode);
  }

  /** With a task for each region, and one more for each of these keys within one. */
  <R> JavaRDD<R> scan(Schema schema, Scan scan, List<byte[]> cuts, Function<Result, R> decode) {
    List<String> parts = RegionScans.split(connection, schema, scan, cuts);
    return hbase
        .mapPartitions(
            JavaSparkContext.fromSparkContext(spark).parallelize(parts, parts.size()),
            both -> RegionScans.rows(both._2(), schema, both._1().next()))
        .map(decode);
  }

  /** The rows that exist. What they decode to is held in memory, a partition at a time. */
  public <T, R> JavaRDD<R> get(
      Schema schema, JavaRDD<T> keys, Function<T, Get> get, Function<Result, R> decode) {
    Function<Result, List<R>> found = row -> row.isEmpty() ? List.of() : List.of(decode.call(row));
    return hbase.bulkGet(schema.table(), GETS_PER_CALL, keys, get, found).flatMap(List::iterator);
  }

  <T> void put(Schema schema, JavaRDD<T> values, Function<T, Put> put) {
    hbase.bulkPut(values, schema.table(), put);
  }

  /** Puts and deletes, in no particular order. */
  public void mutate(Schema schema, JavaRDD<Mutation> mutations) {
    hbase.foreachPartition(
        mutations,
        both -> {
          try (BufferedMutator table = both._2().getBufferedMutator(schema.table())) {
            while (both._1().hasNext()) {
              table.mutate(both._1().next());
            }
          }
        });
  }

  /** Work on some items, with the results and runs at hand. */
  public interface BatchWork<T, R> extends Serializable {
    List<R> apply(List<T> items, ResultAccess results, RunAccess runs) throws Exception;
  }

  /** Gives the work so many items at a time. It is done each time the result is computed. */
  public <T, R> JavaRDD<R> inBatches(JavaRDD<T> items, int size, BatchWork<T, R> work) {
    Engines all = engines;
    return inPartitions(
        items,
        (partition, open) -> {
          List<R> done = new ArrayList<>();
          try (ResultAccess results = new ResultAccess(open);
              RunAccess runs = new RunAccess(open, all)) {
            for (Iterator<List<T>> batches = Iterators.partition(partition, size);
                batches.hasNext(); ) {
              done.addAll(work.apply(batches.next(), results, runs));
            }
          }
          return done;
        });
  }

  public <T, R> JavaRDD<R> inPartitions(JavaRDD<T> items, Work<T, R> work) {
    return hbase.mapPartitions(items, both -> work.apply(both._1(), both._2()).iterator());
  }
}
