package io.jobfit.sizing;

import com.google.common.collect.Lists;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.Problems;
import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.store.Clusters;
import io.jobfit.store.RecommendationTable;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Advises, back-tests and diagnoses every family or script, and advises on each site file. */
public final class AdviceStep {
  private final SparkSession spark;
  private final Store store;
  private final Engines engines;

  /** What is known of one tuning unit before its runs are loaded. */
  private record PendingUnit(List<RunSummary> runs, AdviceHistory past, InheritedSettings inherited)
      implements Serializable {}

  public AdviceStep(SparkSession spark, Store store) {
    this(spark, store, store.engines());
  }

  AdviceStep(SparkSession spark, Store store, Engines engines) {
    this.spark = spark;
    this.store = store;
    this.engines = engines;
  }

  /** Goes by the stored statistics of each cluster. The policy's names must be resolved. */
  public SweepResult run(Policy policy) throws IOException {
    Clusters clusters = Clusters.of(spark, store);
    JavaPairRDD<Tuple2<String, String>, List<RunSummary>> units = RunSelection.byUnit(spark, store);
    Map<String, ReportingPeriod> periods =
        ReportingPeriods.of(store.runs(spark).summaries(), Instant.now());
    JavaPairRDD<List<String>, InheritedSettings> inherited =
        SiteDefaultsSweep.inherited(
            store.runs(spark).all().map(StoredRun::run),
            periods,
            engines,
            units.getNumPartitions());
    SiteDefaultsSweep siteFiles = SiteDefaultsSweep.start(inherited, periods, spark, store);
    JavaRDD<PendingUnit> pending =
        units
            .join(
                inherited.mapToPair(
                    one -> new Tuple2<>(new Tuple2<>(one._1().get(0), one._1().get(2)), one._2())))
            .leftOuterJoin(store.recommendations(spark).past())
            .values()
            .map(
                one ->
                    new PendingUnit(one._1()._1(), one._2().or(AdviceHistory.NONE), one._1()._2()));
    // Kept as one list for each partition: Spark weighs a growing one again and again.
    JavaRDD<List<JobAnalysis>> kept =
        analyze(pending, new JobAnalyzer(engines, clusters, siteFiles, policy))
            .union(firstRuns(units))
            .mapPartitions(some -> List.<List<JobAnalysis>>of(Lists.newArrayList(some)).iterator())
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      JavaRDD<JobAnalysis> analyses = kept.flatMap(List::iterator);
      SweepResult result = save(analyses, policy);
      siteFiles.save(analyses.flatMap(one -> one.impacts().iterator()), policy, spark, store);
      store
          .meta()
          .saveTunerHeader(
              new TunerHeader(
                  System.currentTimeMillis(),
                  List.copyOf(clusters.byName().value().keySet()),
                  policy.profiled().globs(),
                  policy.excludedFamilies().globs(),
                  policy.excludedQueues().globs()));
      return result;
    } finally {
      kept.unpersist();
    }
  }

  /** Only one tuning unit's runs are in a task's memory at a time. */
  private JavaRDD<JobAnalysis> analyze(JavaRDD<PendingUnit> pending, JobAnalyzer analyzer) {
    return store
        .runs(spark)
        .flatMap(
            pending,
            (unit, access) -> {
              List<JobRun> loaded = access.load(RunSelection.choose(unit.runs()));
              return List.of(analyzer.analyze(unit.runs(), loaded, unit.past(), unit.inherited()));
            });
  }

  private JavaRDD<JobAnalysis> firstRuns(
      JavaPairRDD<Tuple2<String, String>, List<RunSummary>> haveRun) {
    return store
        .results(spark, ResultTable.FIRST_RUN_ADVICE)
        .all()
        .keyBy(review -> new Tuple2<>(review.advice().cluster(), review.advice().unitKey()))
        .subtractByKey(haveRun)
        .values()
        .map(JobAnalysis::ofFirstRun);
  }

  private SweepResult save(JavaRDD<JobAnalysis> analyses, Policy policy) {
    JavaRDD<Review> reviews = analyses.flatMap(one -> Stream.ofNullable(one.review()).iterator());
    RecommendationTable advice = store.recommendations(spark);
    advice.saveVersions(reviews.flatMap(review -> review.inherited().iterator()));
    // A withdrawal is stored before anything that follows from it.
    advice.saveOutcomes(reviews.flatMap(review -> review.outcomes().iterator()));
    advice.replaceCurrent(reviews.map(Review::advice));
    advice.saveForTheTuner(reviews);
    store
        .results(spark, ResultTable.BACKTESTS)
        .replace(analyses.flatMap(one -> one.scores().iterator()));
    store
        .results(spark, ResultTable.DIAGNOSIS)
        .replace(analyses.flatMap(one -> one.diagnoses().iterator()));
    store
        .results(spark, ResultTable.UNUSUAL_RUNS)
        .replace(analyses.flatMap(one -> one.unusualRuns().iterator()));
    List<String> queues =
        policy.excludedQueues().globs().isEmpty()
            ? List.of()
            : reviews.map(review -> review.advice().queue()).distinct(1).collect();
    return analyses
        .map(JobAnalysis::result)
        .fold(SweepResult.NONE, SweepResult::plus)
        .plus(Problems.NONE, policy.unknownQueues(queues));
  }
}
