package io.jobfit.sizing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import io.jobfit.contract.Hashes;
import io.jobfit.core.Drift;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Calibrator;
import io.jobfit.core.backtest.FamilyErrors;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSelection;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.store.Clusters;
import io.jobfit.store.Heads;
import io.jobfit.store.Meta;
import io.jobfit.store.Store;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * Sets the width of each cluster's intervals, by engine, from back-tests of a bounded sample of its
 * families and scripts. It goes by the stored statistics, and comes before all that predicts.
 */
record CalibrationStep(SparkSession spark, Store store) {
  /** A site is a cluster's name and an engine's. */
  private record RankedUnit(
      List<String> site, UnitKey key, double rank, int runs, long advisedRuns, long latestMs)
      implements Serializable {}

  private record TestedUnit(List<String> site, List<FamilyErrors> errors) implements Serializable {}

  void run(Heads heads, Drift drift) throws IOException {
    Meta meta = store.meta();
    Map<String, ClusterContext> clusters = meta.clusters();
    Map<List<String>, List<RankedUnit>> samples =
        heads
            .inProduction()
            .flatMap(unit -> ranked(unit).stream().iterator())
            .keyBy(RankedUnit::site)
            .mapValues(List::of)
            .reduceByKeyLocally(CalibrationStep::first);
    Multimap<String, Calibration> calibrations = ArrayListMultimap.create();
    Map<List<String>, String> due = new HashMap<>();
    Set<UnitKey> toTest = new HashSet<>();
    for (Map.Entry<List<String>, List<RankedUnit>> sample : samples.entrySet()) {
      String name = sample.getKey().get(0);
      String engine = sample.getKey().get(1);
      ClusterContext cluster = clusters.getOrDefault(name, ClusterContext.unknown(name));
      String basis = drift.isNone() ? "" : basis(cluster, engine, sample.getValue(), drift);
      if (!drift.isNone() && meta.isCalibratedOn(name, engine, basis)) {
        calibrations.put(name, cluster.calibration(engine));
      } else {
        due.put(sample.getKey(), basis);
        sample.getValue().forEach(unit -> toTest.add(unit.key()));
      }
    }
    test(heads, toTest).stream()
        .collect(Collectors.groupingBy(TestedUnit::site))
        .forEach(
            (site, units) ->
                calibrations.put(
                    site.get(0),
                    Calibrator.calibrate(
                        site.get(1),
                        units.stream().flatMap(unit -> unit.errors().stream()).toList())));
    meta.replaceCalibrations(calibrations, due);
  }

  private static Optional<RankedUnit> ranked(UnitRuns unit) {
    RunSummary latest = unit.latest();
    return Calibrator.rank(unit.runs()).stream()
        .mapToObj(
            rank ->
                new RankedUnit(
                    List.of(latest.cluster(), latest.executionEngine()),
                    unit.key(),
                    rank,
                    unit.runs().size(),
                    unit.runs().stream().filter(run -> run.stamp() != null).count(),
                    latest.startMs()))
        .findFirst();
  }

  private static List<RankedUnit> first(List<RankedUnit> some, List<RankedUnit> more) {
    return Stream.concat(some.stream(), more.stream())
        .sorted(Comparator.comparingDouble(RankedUnit::rank))
        .limit(Calibrator.MOST_UNITS)
        .toList();
  }

  /**
   * What a calibration rests on, so coarsely that it changes only as the sample's runs, or those of
   * them that had advice, grow by the drift, and once a week.
   */
  private String basis(ClusterContext cluster, String engine, List<RankedUnit> sample, Drift drift)
      throws IOException {
    ClusterStats stats = cluster.stats().get(engine);
    return Hashes.of(
        List.of(
                store.meta().version(),
                cluster.spec(),
                stats == null ? "" : store.meta().epochOf(cluster.spec().name(), stats, drift),
                drift.steps(sample.stream().mapToLong(RankedUnit::runs).sum()),
                drift.steps(sample.stream().mapToLong(RankedUnit::advisedRuns).sum()),
                Drift.week(sample.stream().mapToLong(RankedUnit::latestMs).max().orElseThrow()))
            .toString());
  }

  private List<TestedUnit> test(Heads heads, Set<UnitKey> units) throws IOException {
    if (units.isEmpty()) {
      return List.of();
    }
    Clusters clusters = Clusters.of(spark, store);
    Engines engines = store.engines();
    return store
        .runs(spark)
        .flatMap(
            heads
                .inProduction()
                .filter(unit -> units.contains(unit.key()))
                .map(unit -> RunSelection.choose(unit.runs())),
            (summaries, access) ->
                List.of(test(summaries, access.load(summaries), engines, clusters)))
        .collect();
  }

  /** A unit that the model fails on is left out. Its advice fails too, and reports that. */
  private static TestedUnit test(
      List<RunSummary> summaries, List<JobRun> runs, Engines engines, Clusters clusters) {
    String cluster = summaries.get(0).cluster();
    String engine = summaries.get(0).executionEngine();
    List<FamilyErrors> errors =
        ValueOrProblem.about(
                summaries,
                "calibrate on",
                () -> new Backtest<>(engines.named(engine), runs, clusters.named(cluster)).errors())
            .value();
    return new TestedUnit(List.of(cluster, engine), Objects.requireNonNullElse(errors, List.of()));
  }
}
