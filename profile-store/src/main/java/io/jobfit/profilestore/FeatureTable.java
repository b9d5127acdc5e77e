package io.jobfit.profilestore;

import com.google.common.collect.Lists;
import io.jobfit.core.Drift;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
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
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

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
    saveRanges(profiles, false);
    JavaRDD<String> current = profiles.flatMap(FeatureTable::keysOf);
    JavaRDD<String> stored =
        FeatureRows.TYPES.stream().map(this::keys).reduce(JavaRDD::union).orElseThrow();
    tables.mutate(
        Schema.PROFILES,
        stored.subtract(current).map(key -> new Delete(Base64.getDecoder().decode(key))));
  }

  /**
   * Stores these in place of all but the profiles of the runs that are kept. Persist them first.
   * Where drift is tolerated, the ranges only widen.
   */
  public void update(JavaRDD<Features> profiles, JavaRDD<RunKey> kept, Drift drift) {
    if (kept.isEmpty()) {
      replace(profiles);
      return;
    }
    JavaRDD<byte[]> outdated =
        tables
            .scan(Schema.PROFILES, keysOnly(FeatureRows.WHOLE), Result::getRow)
            .keyBy(FeatureRows::runOf)
            .subtractByKey(kept.mapToPair(run -> new Tuple2<>(run, true)), tables.parallelism())
            .values();
    JavaRDD<byte[]> stale =
        tables
            .get(
                Schema.PROFILES,
                outdated,
                Get::new,
                row -> MapReduceCodecs.FEATURES.decode(row.value()))
            .flatMap(FeatureTable::keysOf)
            .subtract(profiles.flatMap(FeatureTable::keysOf), tables.parallelism())
            .map(key -> Base64.getDecoder().decode(key));
    // A whole profile tells the keys of its other rows, so it is written first and deleted last.
    JavaRDD<Mutation> deletes = stale.map(Delete::new);
    JavaRDD<Mutation> puts = profiles.flatMap(one -> FeatureRows.of(one).iterator());
    tables.mutate(Schema.PROFILES, deletes.filter(row -> !FeatureRows.isWhole(row)));
    tables.mutate(Schema.PROFILES, deletes.union(puts).filter(FeatureRows::isWhole));
    tables.mutate(Schema.PROFILES, puts.filter(row -> !FeatureRows.isWhole(row)));
    saveRanges(drift.isNone() ? all() : profiles, !drift.isNone());
  }

  private void saveRanges(JavaRDD<Features> profiles, boolean widening) {
    JavaRDD<Ranges> ranges =
        profiles.mapPartitions(some -> List.of(Ranges.of(() -> some)).iterator()).repartition(1);
    tables.mutate(
        Schema.PROFILES,
        inPartitions(
            ranges,
            (all, index, runs) ->
                FeatureRows.of(
                    Lists.newArrayList(all).stream()
                        .reduce(widening ? index.ranges() : Ranges.NONE, Ranges::merge))));
  }

  private static Iterator<String> keysOf(Features profile) {
    return FeatureRows.keys(profile).stream().map(FeatureTable::text).iterator();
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
    return tables.scan(Schema.PROFILES, keysOnly(type), row -> text(row.getRow()));
  }

  private static Scan keysOnly(String type) {
    return Schema.rowsOf(type)
        .setFilter(new FilterList(new FirstKeyOnlyFilter(), new KeyOnlyFilter()));
  }

  /** Spark cannot compare arrays. */
  private static String text(byte[] key) {
    return Base64.getEncoder().encodeToString(key);
  }
}
