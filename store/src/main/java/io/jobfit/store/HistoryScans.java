package io.jobfit.store;

import com.google.common.hash.Hashing;
import io.jobfit.core.run.RunKey;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.row.SourceEntry;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The keys and digests of the rows that grow with the history, beside those of {@link
 * RunTable#heads}.
 */
public record HistoryScans(SparkTables tables) {
  /** A file of the ledger. It is undated, since a copy or a move changes its time. */
  public record FileKey(HistoryKey key, SourceEntry.Outcome outcome) implements Serializable {}

  /** Work on one item, on an executor. Its results are held in memory, so keep them small. */
  public interface Work<T, R> extends Serializable {
    List<R> apply(T item, HistoryAccess store) throws IOException;
  }

  public JavaRDD<FileKey> files() {
    return tables.scan(
        Schema.SOURCES,
        new Scan(),
        row -> {
          SourceEntry entry = Codecs.SOURCE.decode(row.value());
          String path = Keys.unsalted(row.getRow()).get(1);
          return new FileKey(
              new HistoryKey(entry.cluster(), HistoryKey.UNDATED, path, digest(row)),
              entry.outcome());
        });
  }

  /** Each has the time of its run among these, or none if it came without a run. */
  public JavaRDD<HistoryKey> profiles(JavaRDD<HistoryKey> runs) {
    return tables
        .scan(
            Schema.PROFILES,
            Schema.rowsOf(ProfileTable.WHOLE).addColumn(Schema.DATA, Schema.VALUE),
            ProfileTable.quarters(),
            row -> {
              RunKey run = Keys.runOfProfile(ProfileTable.WHOLE, row.getRow());
              return new Tuple2<>(run.cluster() + "\0" + run.jobId(), digest(row));
            })
        .mapToPair(profile -> profile)
        .leftOuterJoin(
            runs.mapToPair(run -> new Tuple2<>(run.cluster() + "\0" + run.key(), run.timeMs())),
            2 * runs.context().defaultParallelism())
        .map(
            both -> {
              String[] run = both._1().split("\0", 2);
              return new HistoryKey(
                  run[0], both._2()._2().or(HistoryKey.UNDATED), run[1], both._2()._1());
            });
  }

  /**
   * The summaries that {@link Retention} has kept, still encoded. Those of each of these clusters
   * are shared among several tasks.
   */
  public JavaRDD<byte[]> deletedRuns(Collection<String> clusters) {
    String kind = ResultTable.DELETED_RUNS.name();
    List<byte[]> cuts =
        clusters.stream()
            .flatMap(
                cluster -> Stream.of("4", "8", "c").map(salt -> Keys.texts(kind, cluster, salt)))
            .toList();
    return tables.scan(Schema.RESULTS, Schema.rowsOf(kind), cuts, Result::value);
  }

  /** The work is done each time the result is computed. */
  public <T, R> JavaRDD<R> flatMap(JavaRDD<T> items, Work<T, R> work) {
    return tables.inPartitions(
        items,
        (partition, connection) -> {
          List<R> results = new ArrayList<>();
          while (partition.hasNext()) {
            results.addAll(work.apply(partition.next(), new HistoryAccess(connection)));
          }
          return results;
        });
  }

  private static long digest(Result row) {
    return Hashing.murmur3_128().hashBytes(row.value()).asLong();
  }
}
