package io.jobfit.sizing;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.CandidateTotals;
import io.jobfit.core.sitewide.CandidateTotals.Choice;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * The aggregations behind the advice for the site files. The driver sees one file for each cluster
 * and engine, and one total for each type of task.
 *
 * @param files what all runs have inherited, by cluster and engine
 * @param advised every set of site defaults that an earlier sweep advised
 */
record SiteDefaultsSweep(
    Map<String, ReportingPeriod> periods,
    Map<List<String>, InheritedSettings> files,
    List<SiteAdvice> advised)
    implements Serializable {
  /**
   * What the runs of each tuning unit have inherited, by its cluster, engine and key. Only those of
   * the period count as usage.
   */
  static JavaPairRDD<List<String>, InheritedSettings> inherited(
      JavaRDD<JobRun> runs, Map<String, ReportingPeriod> periods, Engines engines, int tasks) {
    return runs.filter(run -> run.purpose() == RunPurpose.PRODUCTION)
        .mapToPair(
            run -> {
              InheritedSettings own = engines.of(run).siteDefaults().inherited(run);
              boolean recent =
                  Objects.requireNonNull(periods.get(run.cluster())).contains(run.startMs());
              return new Tuple2<>(
                  List.of(run.cluster(), run.executionEngine(), run.unitKey()),
                  recent ? own : own.withoutUsage());
            })
        .reduceByKey(InheritedSettings::merge, tasks);
  }

  /** The last sweep's advice joins that of the earlier ones here. */
  static SiteDefaultsSweep start(
      JavaPairRDD<List<String>, InheritedSettings> units,
      Map<String, ReportingPeriod> periods,
      SparkSession spark,
      Store store) {
    ResultTable<SiteAdvice> past = store.results(spark, ResultTable.PAST_SITE_DEFAULTS);
    past.save(
        store
            .results(spark, ResultTable.SITE_DEFAULTS)
            .all()
            .union(store.results(spark, ResultTable.WITHHELD_SITE_DEFAULTS).all()));
    return new SiteDefaultsSweep(
        periods,
        new HashMap<>(
            units
                .mapToPair(
                    unit ->
                        new Tuple2<>(
                            List.of(unit._1().get(0), unit._1().get(1)), unit._2().withoutUsage()))
                .reduceByKey(InheritedSettings::merge, 1)
                .collectAsMap()),
        new ArrayList<>(past.all().collect()));
  }

  ReportingPeriod period(String cluster) {
    return Objects.requireNonNull(periods.get(cluster));
  }

  InheritedSettings file(String cluster, String engine) {
    return Objects.requireNonNull(files.get(List.of(cluster, engine)));
  }

  List<SiteAdvice> advised(String cluster) {
    return advised.stream().filter(advice -> advice.cluster().equals(cluster)).toList();
  }

  /** Chooses the advice, and stores it with its exceptions. The impacts are read five times. */
  void save(JavaRDD<CandidateImpact> impacts, Policy policy, SparkSession spark, Store store) {
    Map<String, Choice> choices = new HashMap<>();
    List<SiteAdvice> withheld = new ArrayList<>();
    impacts
        .mapToPair(impact -> new Tuple2<>(key(impact), CandidateTotals.of(impact)))
        .reduceByKey(CandidateTotals::plus, 1)
        .collectAsMap()
        .forEach(
            (key, totals) -> {
              ReportingPeriod period = period(totals.cluster());
              Optional<Choice> choice =
                  totals.choose(
                      file(totals.cluster(), totals.executionEngine()), period, policy.minGain());
              // A site default also reaches the jobs that run only once a month.
              if (period.days() >= policy.siteDefaultsAfterDays()) {
                choice.ifPresent(one -> choices.put(key, one));
              } else {
                choice.map(Choice::advice).ifPresent(withheld::add);
              }
            });
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    store
        .results(spark, ResultTable.WITHHELD_SITE_DEFAULTS)
        .replace(context.parallelize(withheld, 1));

    // If the sweep dies here, no advice is left with another's exceptions.
    ResultTable<SiteAdvice> advice = store.results(spark, ResultTable.SITE_DEFAULTS);
    advice.clear();
    store
        .results(spark, ResultTable.SITE_EXCEPTIONS)
        .replace(
            impacts.flatMap(
                impact ->
                    Optional.ofNullable(choices.get(key(impact)))
                        .flatMap(choice -> impact.exceptionOn(choice.candidate()))
                        .stream()
                        .iterator()));
    store
        .results(spark, ResultTable.SITE_SAVINGS)
        .replace(
            impacts.flatMap(
                impact ->
                    Optional.ofNullable(choices.get(key(impact)))
                        .flatMap(
                            choice -> impact.savingOn(choice.candidate(), period(impact.cluster())))
                        .stream()
                        .iterator()));
    if (!choices.isEmpty()) {
      advice.save(context.parallelize(choices.values().stream().map(Choice::advice).toList(), 1));
    }
  }

  private static String key(CandidateImpact impact) {
    return impact.side() + " " + impact.cluster();
  }
}
