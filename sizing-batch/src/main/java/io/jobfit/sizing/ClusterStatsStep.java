package io.jobfit.sizing;

import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.cluster.RunFacts;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.store.Heads;
import io.jobfit.store.Meta;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.HourFacts;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Collects what all stored runs show about their clusters, in place of the earlier statistics, and
 * calibrates their intervals. The facts of each hour's runs are kept together, and put together
 * again only if those runs change.
 */
public record ClusterStatsStep(SparkSession spark, Store store) {
  private static final long HOUR_MS = Duration.ofHours(1).toMillis();

  /**
   * What the runs of one engine show of one cluster.
   *
   * @param epoch changes when results that rest on its statistics or intervals are out of date
   * @param siteFile what its production runs have inherited
   * @param siteValues the fingerprint of that
   */
  public record Site(String epoch, InheritedSettings siteFile, String siteValues)
      implements Serializable {}

  /**
   * What was collected.
   *
   * @param sites by cluster and engine, of those with production runs
   */
  public record Collected(Map<List<String>, Site> sites, Problems problems)
      implements Serializable {}

  public Collected run(Heads heads, Drift drift) throws IOException {
    Engines engines = store.engines();
    ResultTable<HourFacts> hours = store.results(spark, ResultTable.HOUR_FACTS);
    Map<List<String>, RunFacts> all = new HashMap<>();
    JavaRDD<HourFacts> current =
        hours(heads, hours.all()).persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      hours.replace(current);
      all.putAll(
          current
              .mapToPair(
                  hour ->
                      new Tuple2<>(
                          List.copyOf(hour.key().subList(0, 2)),
                          RunFacts.codec(engines).decode(hour.facts().bytes())))
              .reduceByKey(RunFacts::plus, 1)
              .collectAsMap());
    } finally {
      current.unpersist(false);
    }
    List<ClusterContext> clusters = new ArrayList<>();
    all.forEach(
        (key, facts) ->
            Optional.ofNullable(facts.stats())
                .map(ClusterContext.unknown(key.get(0))::plus)
                .ifPresent(clusters::add));
    store.meta().replaceStats(clusters);
    new CalibrationStep(spark, store).run(heads, drift);
    return new Collected(
        sites(all, drift),
        all.values().stream().map(RunFacts::problems).reduce(Problems.NONE, Problems::plus));
  }

  private Map<List<String>, Site> sites(Map<List<String>, RunFacts> all, Drift drift)
      throws IOException {
    Meta meta = store.meta();
    Map<String, ClusterContext> clusters = meta.clusters();
    Map<List<String>, Site> sites = new HashMap<>();
    for (Map.Entry<List<String>, RunFacts> one : all.entrySet()) {
      String cluster = one.getKey().get(0);
      ClusterStats stats = one.getValue().stats();
      InheritedSettings siteFile = one.getValue().inherited();
      if (siteFile != null) {
        Calibration intervals =
            clusters
                .getOrDefault(cluster, ClusterContext.unknown(cluster))
                .calibration(one.getValue().executionEngine());
        String epoch =
            (stats == null ? "" : meta.epochOf(cluster, stats, drift))
                + meta.epochOf(cluster, intervals, drift);
        sites.put(one.getKey(), new Site(epoch, siteFile, siteFile.fingerprint()));
      }
    }
    return sites;
  }

  /** The stored hours whose runs are as they were, and the others anew. */
  private JavaRDD<HourFacts> hours(Heads heads, JavaRDD<HourFacts> stored) {
    Engines engines = store.engines();
    JavaPairRDD<List<String>, Long> digests =
        heads
            .units()
            .flatMapToPair(
                unit ->
                    unit.runs().stream()
                        .map(run -> new Tuple2<>(hourOf(run), unit.digest(run)))
                        .iterator())
            .reduceByKey(Long::sum, 1);
    Map<List<String>, Long> due = new HashMap<>(digests.collectAsMap());
    Set<List<String>> unchanged = new HashSet<>();
    stored
        .mapToPair(hour -> new Tuple2<>(hour.key(), hour.digest()))
        .collectAsMap()
        .forEach(
            (hour, digest) -> {
              if (due.remove(hour, digest)) {
                unchanged.add(hour);
              }
            });
    JavaRDD<Tuple2<List<String>, Iterable<String>>> runs =
        heads
            .summaries()
            .filter(run -> due.containsKey(hourOf(run)))
            .mapToPair(run -> new Tuple2<>(hourOf(run), run.jobId()))
            .groupByKey(store.tables(spark).parallelism())
            .map(hour -> hour);
    return stored
        .filter(hour -> unchanged.contains(hour.key()))
        .union(
            store
                .runs(spark)
                .flatMap(
                    runs,
                    (hour, access) -> {
                      List<RunKey> keys = new ArrayList<>();
                      hour._2().forEach(jobId -> keys.add(new RunKey(hour._1().get(0), jobId)));
                      return access
                          .facts(keys)
                          .map(
                              facts ->
                                  new HourFacts(
                                      hour._1(),
                                      due.getOrDefault(hour._1(), 0L),
                                      new Encoded(
                                          RunFacts.codec(engines).encode(facts.withoutUsage()))))
                          .stream()
                          .toList();
                    }));
  }

  private static List<String> hourOf(RunSummary run) {
    return List.of(run.cluster(), run.executionEngine(), Long.toString(run.startMs() / HOUR_MS));
  }
}
