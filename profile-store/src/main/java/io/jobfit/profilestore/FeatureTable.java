package io.jobfit.profilestore;

import io.jobfit.core.engine.Engines;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Schema;
import io.jobfit.store.SparkTables;
import java.io.Serializable;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.spark.api.java.JavaRDD;

/** The part of the {@code profiles} table that matchers read. */
public record FeatureTable(SparkTables tables) {
  /** Work on one partition, on an executor. Its results are held in memory, so keep them small. */
  public interface Work<T, R> extends Serializable {
    List<R> apply(Iterator<T> items, StoredProfileIndex index, RunAccess runs) throws Exception;
  }

  public JavaRDD<Features> all() {
    return tables.scan(
        Schema.PROFILES,
        Schema.rowsOf(FeatureRows.WHOLE),
        row -> MapReduceCodecs.FEATURES.decode(row.value()));
  }

  /** Stores these with their ranges and index, and then deletes all others. Persist them first. */
  public void replace(JavaRDD<Features> profiles) {
    tables.mutate(Schema.PROFILES, profiles.flatMap(one -> FeatureRows.of(one).iterator()));
    JavaRDD<Ranges> ranges =
        profiles
            .mapPartitions(some -> List.of(Ranges.of(() -> some)).iterator())
            .repartition(1)
            .glom()
            .map(all -> all.stream().reduce(Ranges.NONE, Ranges::merge));
    tables.mutate(Schema.PROFILES, ranges.flatMap(all -> FeatureRows.of(all).iterator()));
    JavaRDD<String> current =
        profiles.flatMap(one -> FeatureRows.keys(one).stream().map(FeatureTable::text).iterator());
    JavaRDD<String> stored =
        FeatureRows.TYPES.stream().map(this::keys).reduce(JavaRDD::union).orElseThrow();
    tables.mutate(
        Schema.PROFILES,
        stored.subtract(current).map(key -> new Delete(Base64.getDecoder().decode(key))));
  }

  /** Lets executors match. The work is done each time the result is computed. */
  public <T, R> JavaRDD<R> inPartitions(JavaRDD<T> items, Work<T, R> work) {
    Engines engines = tables.engines();
    return tables.inPartitions(
        items,
        (partition, connection) -> {
          try (StoredProfileIndex index = new StoredProfileIndex(connection);
              RunAccess runs = new RunAccess(connection, engines)) {
            return work.apply(partition, index, runs);
          }
        });
  }

  private JavaRDD<String> keys(String type) {
    Scan scan =
        Schema.rowsOf(type)
            .setFilter(new FilterList(new FirstKeyOnlyFilter(), new KeyOnlyFilter()));
    return tables.scan(Schema.PROFILES, scan, row -> text(row.getRow()));
  }

  /** Spark cannot compare arrays. */
  private static String text(byte[] key) {
    return Base64.getEncoder().encodeToString(key);
  }
}
