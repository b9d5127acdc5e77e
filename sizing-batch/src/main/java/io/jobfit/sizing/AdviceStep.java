package io.jobfit.sizing;

import io.jobfit.contract.TunerHeader;
import io.jobfit.core.Drift;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.UnitKey;
import io.jobfit.store.Clusters;
import io.jobfit.store.Heads;
import io.jobfit.store.RecommendationTable;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.codec.Codecs;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Advises, back-tests and diagnoses every family or script, and advises on each site file. */
public final class AdviceStep {
  private static final int UNITS_PER_WRITE = 100;

  private final SparkSession spark;
  private final Store store;
  private final Engines engines;

  public AdviceStep(SparkSession spark, Store store) {
    this(spark, store, store.engines());
  }

  AdviceStep(SparkSession spark, Store store, Engines engines) {
    this.spark = spark;
    this.store = store;
    this.engines = engines;
  }

  /** Goes by the stored statistics of each cluster. The policy's names must be resolved. */
  public SweepResult run(Heads heads, ClusterStatsStep.Collected stats, Policy policy, Drift drift)
      throws IOException {
    Clusters clusters = Clusters.of(spark, store);
    SiteDefaultsSweep siteFiles =
        SiteDefaultsSweep.start(
            stats.sites(), ReportingPeriods.of(heads.summaries(), Instant.now()), spark, store);
    UnitSweeper sweeper =
        new UnitSweeper(new JobAnalyzer(engines, clusters, siteFiles, policy), drift);
    JavaRDD<UnitSweeper.Swept> swept =
        store
            .tables(spark)
            .inBatches(heads.inProduction(), UNITS_PER_WRITE, sweeper::sweep)
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      SweepResult result =
          swept.map(UnitSweeper.Swept::result).fold(SweepResult.NONE, SweepResult::plus);
      List<Review> firstRuns = store.results(spark, ResultTable.FIRST_RUN_ADVICE).all().collect();
      keepOnly(swept.map(UnitSweeper.Swept::key), firstRuns);
      store
          .results(spark, ResultTable.UNUSUAL_RUNS)
          .replace(swept.flatMap(one -> one.unusualRuns().iterator()));
      siteFiles.save(
          swept.flatMap(one -> Codecs.IMPACTS.decode(one.impacts().bytes()).iterator()),
          policy,
          spark,
          store);
      store
          .meta()
          .saveTunerHeader(
              new TunerHeader(
                  System.currentTimeMillis(),
                  List.copyOf(clusters.byName().value().keySet()),
                  policy.profiled().globs(),
                  policy.excludedFamilies().globs(),
                  policy.excludedQueues().globs()));
      List<String> queues =
          new ArrayList<>(firstRuns.stream().map(review -> review.advice().queue()).toList());
      if (!policy.excludedQueues().globs().isEmpty()) {
        queues.addAll(swept.map(UnitSweeper.Swept::queue).distinct(1).collect());
      }
      long changes =
          firstRuns.stream()
              .filter(review -> review.advice().verdict() == Recommendation.Verdict.CHANGE)
              .count();
      return result.plus(
          new SweepResult(
              firstRuns.size(),
              firstRuns.size(),
              changes,
              stats.problems(),
              policy.unknownQueues(queues)));
    } finally {
      swept.unpersist(false);
    }
  }

  /**
   * Adds the advice for the few jobs that have only been sampled, and deletes the results of those
   * that are gone.
   */
  private void keepOnly(JavaRDD<UnitKey> haveRun, List<Review> firstRuns) {
    JavaRDD<Review> sampled =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(firstRuns, 1);
    store.results(spark, ResultTable.SWEPT).retain(haveRun);
    store.results(spark, ResultTable.BACKTESTS).retain(haveRun);
    store.results(spark, ResultTable.DIAGNOSIS).retain(haveRun);
    RecommendationTable advice = store.recommendations(spark);
    advice.save(sampled);
    advice.retain(
        haveRun.union(
            sampled.map(
                review -> new UnitKey(review.advice().cluster(), review.advice().unitKey()))));
  }
}
