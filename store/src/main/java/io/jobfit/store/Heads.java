package io.jobfit.store;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.store.codec.Codecs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * The summaries of all stored runs, by family or script. They are read once, and kept on the
 * executors for all steps of a night.
 */
public final class Heads implements AutoCloseable {
  /** Families differ widely in their cost, so small tasks keep all cores busy. */
  private static final int TASKS_PER_CORE = 3;

  private static final int RUNS_PER_TASK = 15_000;

  private static final StructType COLUMNS =
      new StructType()
          .add("unit", DataTypes.StringType)
          .add("digest", DataTypes.LongType)
          .add("summary", DataTypes.BinaryType);

  private final SparkSession spark;
  private final RunTable table;
  private final long runs;
  private @Nullable JavaRDD<byte[]> packed;
  private Predicate<RunSummary> deleted = (Predicate<RunSummary> & Serializable) run -> false;

  /** Given about how many runs there are. Nothing is read until a step asks. */
  Heads(SparkSession spark, RunTable table, long runs) {
    this.spark = spark;
    this.table = table;
    this.runs = runs;
  }

  private JavaRDD<byte[]> read() {
    int tasks =
        (int)
            Math.max(
                (long) TASKS_PER_CORE * spark.sparkContext().defaultParallelism(),
                runs / RUNS_PER_TASK);
    return spark
        .createDataFrame(
            table
                .heads()
                .map(
                    head ->
                        RowFactory.create(
                            head.key().cluster() + "\0" + head.summary().unitKey(),
                            head.digest(),
                            head.encodedSummary())),
            COLUMNS)
        .repartition(tasks, functions.col("unit"))
        .sortWithinPartitions("unit")
        .javaRDD()
        .mapPartitions(Heads::pack)
        .persist(StorageLevel.MEMORY_AND_DISK_SER());
  }

  private static Iterator<byte[]> pack(Iterator<Row> sorted) {
    PeekingIterator<Row> rows = Iterators.peekingIterator(sorted);
    return new AbstractIterator<>() {
      @Override
      protected byte @Nullable [] computeNext() {
        if (!rows.hasNext()) {
          return endOfData();
        }
        String unit = rows.peek().getString(0);
        List<RunSummary> runs = new ArrayList<>();
        Map<String, Long> digests = new HashMap<>();
        while (rows.hasNext() && rows.peek().getString(0).equals(unit)) {
          Row row = rows.next();
          RunSummary run = Codecs.RUN_SUMMARY.decode((byte[]) row.get(2));
          runs.add(run.withoutPath());
          digests.put(run.jobId(), row.getLong(1));
        }
        runs.sort(RunSummary.OLDEST_FIRST);
        return Codecs.UNIT_RUNS.encode(new UnitRuns(runs, digests));
      }
    };
  }

  /** With the runs of any purpose. The summaries lack their paths. */
  public JavaRDD<UnitRuns> units() {
    if (packed == null) {
      packed = read();
    }
    Predicate<RunSummary> gone = deleted;
    return packed.flatMap(
        bytes -> Codecs.UNIT_RUNS.decode(bytes).only(gone.negate()).stream().iterator());
  }

  /** The production runs of each family or script that has any. */
  public JavaRDD<UnitRuns> inProduction() {
    return units()
        .flatMap(
            unit -> unit.only(run -> run.purpose() == RunPurpose.PRODUCTION).stream().iterator());
  }

  public JavaRDD<RunSummary> summaries() {
    return units().flatMap(unit -> unit.runs().iterator());
  }

  /**
   * Leaves out the runs that have been deleted since they were read. The test must be serializable.
   */
  void forget(Predicate<RunSummary> isDeleted) {
    deleted = isDeleted;
  }

  @Override
  public void close() {
    if (packed != null) {
      packed.unpersist(false);
    }
  }
}
