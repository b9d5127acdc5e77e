package io.jobfit.sizing;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.CandidateTotals;
import io.jobfit.core.sitewide.CandidateTotals.Choice;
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
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * The aggregations behind the advice for the site files. The driver sees one file for each cluster
 * and engine, and one total for each type of task.
 *
 * @param sites by cluster and engine
 * @param advised every set of site defaults that an earlier sweep advised
 */
record SiteDefaultsSweep(
    Map<String, ReportingPeriod> periods,
    Map<List<String>, ClusterStatsStep.Site> sites,
    List<SiteAdvice> advised)
    implements Serializable {
  /** The last sweep's advice joins that of the earlier ones here. */
  static SiteDefaultsSweep start(
      Map<List<String>, ClusterStatsStep.Site> sites,
      Map<String, ReportingPeriod> periods,
      SparkSession spark,
      Store store) {
    ResultTable<SiteAdvice> past = store.results(spark, ResultTable.PAST_SITE_DEFAULTS);
    past.save(
        store
            .results(spark, ResultTable.SITE_DEFAULTS)
            .all()
            .union(store.results(spark, ResultTable.WITHHELD_SITE_DEFAULTS).all()));
    return new SiteDefaultsSweep(periods, sites, new ArrayList<>(past.all().collect()));
  }

  ReportingPeriod period(String cluster) {
    return Objects.requireNonNull(periods.get(cluster));
  }

  ClusterStatsStep.Site site(String cluster, String engine) {
    return Objects.requireNonNull(sites.get(List.of(cluster, engine)));
  }

  List<SiteAdvice> advised(String cluster) {
    return advised.stream().filter(advice -> advice.cluster().equals(cluster)).toList();
  }

  /** Chooses the advice, and stores it with its exceptions. The impacts are read three times. */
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
                      site(totals.cluster(), totals.executionEngine()).siteFile(),
                      period,
                      policy.minGain());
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
