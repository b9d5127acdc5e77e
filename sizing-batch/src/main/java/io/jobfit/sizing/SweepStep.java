package io.jobfit.sizing;

import com.google.common.collect.Lists;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.Problems;
import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.outcome.Past;
import io.jobfit.core.outcome.Steward;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.sizing.SiteSweep.Inherited;
import io.jobfit.store.ProfileTable;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.RunKey;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;
import scala.Tuple3;

/**
 * Surveys every cluster in the store, profiles every run, advises and back-tests every family or
 * script, and advises on each site file.
 */
public final class SweepStep {
  public static final String NAME = "sweep";

  /** Subjects differ widely in their cost, so small tasks keep all cores busy. */
  private static final int TASKS_PER_CORE = 8;

  private final SparkSession spark;
  private final Store store;

  public SweepStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
  }

  /** Each cluster is taken as it was last declared to the store. */
  public SweepResult run(Policy policy) throws IOException {
    NameResolver names = StoredJobNames.resolver(policy.jobNames(), spark, store);
    return run(new Model(policy.resolved(names))).plus(SweepResult.ofUnmatched(names.problems()));
  }

  SweepResult run(Model model) throws IOException {
    JavaRDD<Run> runs = store.runs(spark).all().map(StoredRun::run);
    Problems problems = survey(runs, model);
    Broadcast<Map<String, Site>> sites =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(store.meta().sites());
    problems = problems.plus(profile(runs, sites, model));
    SweepResult result = advise(runs, sites, model).plus(new SweepResult(0, 0, problems));
    Policy policy = model.policy();
    store
        .meta()
        .saveTunerHeader(
            new TunerHeader(
                System.currentTimeMillis(),
                List.copyOf(sites.value().keySet()),
                policy.profiled().globs(),
                policy.excludedFamilies().globs(),
                policy.excludedQueues().globs()));
    store.completed(NAME);
    return result;
  }

  private Problems survey(JavaRDD<Run> runs, Model model) throws IOException {
    Map<String, Tuple2<ClusterEvidence, Problems>> clusters =
        runs.mapToPair(
                run -> {
                  Answer<ClusterEvidence> seen =
                      Answer.of(
                          RunKey.of(run),
                          "survey " + run.jobId(),
                          () -> Optional.of(model.survey(run)));
                  ClusterEvidence evidence =
                      Optional.ofNullable(seen.value()).orElse(ClusterEvidence.NONE);
                  return new Tuple2<>(run.cluster(), new Tuple2<>(evidence, seen.problems()));
                })
            .reduceByKey((a, b) -> new Tuple2<>(a._1().merge(b._1()), a._2().plus(b._2())), 1)
            .collectAsMap();
    Problems problems = Problems.NONE;
    for (Map.Entry<String, Tuple2<ClusterEvidence, Problems>> cluster : clusters.entrySet()) {
      store.meta().saveSurvey(cluster.getKey(), cluster.getValue()._1());
      problems = problems.plus(cluster.getValue()._2());
    }
    store.meta().keepSurveys(clusters.keySet());
    return problems;
  }

  private Problems profile(JavaRDD<Run> runs, Broadcast<Map<String, Site>> sites, Model model) {
    JavaRDD<Answer<ProfileTable.Encoded>> profiles =
        runs.map(
                run ->
                    Answer.of(
                        RunKey.of(run),
                        "profile " + run.jobId(),
                        () ->
                            model
                                .profile(run, site(sites, run.cluster()))
                                .map(ProfileTable.Encoded::of)))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store.profiles(spark).save(profiles.flatMap(Answer::values));
      store.profiles(spark).delete(profiles.filter(one -> one.value() == null).map(Answer::run));
      return profiles.map(Answer::problems).fold(Problems.NONE, Problems::plus);
    } finally {
      profiles.unpersist();
    }
  }

  private SweepResult advise(JavaRDD<Run> runs, Broadcast<Map<String, Site>> sites, Model model) {
    JavaPairRDD<Tuple2<String, String>, List<RunHead>> subjects = allRuns(spark, store);
    Map<String, ReportingPeriod> periods =
        ReportingPeriods.of(store.runs(spark).heads(), Instant.now());
    JavaPairRDD<Tuple2<String, String>, Inherited> inherited =
        SiteSweep.inherited(runs, periods, subjects.getNumPartitions());
    Map<String, ClusterHistory> clusters = SiteSweep.clusters(inherited, periods, spark, store);
    // Kept as one list for each partition: Spark weighs a growing one again and again.
    JavaRDD<List<Findings>> kept =
        store
            .runs(spark)
            .inPartitions(
                subjects
                    .join(inherited)
                    .leftOuterJoin(store.recommendations(spark).past())
                    .values()
                    .map(one -> new Tuple3<>(one._1()._1(), one._1()._2(), one._2().or(Past.NONE))),
                (chosen, access) -> examineAll(chosen, access, sites, clusters, model))
            .union(FirstRuns.advise(spark, store, subjects, sites, model).map(Findings::ofFirstRun))
            .mapPartitions(some -> List.<List<Findings>>of(Lists.newArrayList(some)).iterator())
            .persist(StorageLevel.MEMORY_AND_DISK());
    JavaRDD<Findings> findings = kept.flatMap(List::iterator);
    try {
      JavaRDD<Steward.Review> reviews = findings.flatMap(one -> one.advice().values());
      store
          .recommendations(spark)
          .saveVersions(reviews.flatMap(review -> review.inherited().iterator()));
      // A withdrawal is stored before anything that follows from it.
      store
          .recommendations(spark)
          .saveOutcomes(reviews.flatMap(review -> review.outcomes().iterator()));
      store.recommendations(spark).replaceCurrent(reviews.map(Steward.Review::advice));
      store.recommendations(spark).saveForTheTuner(reviews.map(Steward.Review::forTheTuner));
      store
          .results(spark, ResultTable.BACKTESTS)
          .replace(findings.flatMap(one -> one.scores().iterator()));
      store
          .results(spark, ResultTable.CHECKUPS)
          .replace(findings.flatMap(one -> one.checkups().iterator()));
      SiteSweep.save(
          findings.flatMap(one -> one.standings().iterator()),
          clusters,
          model.policy(),
          spark,
          store);
      List<String> queues =
          model.policy().excludedQueues().globs().isEmpty()
              ? List.of()
              : reviews.map(review -> review.advice().queue()).distinct(1).collect();
      return findings
          .map(Findings::result)
          .fold(SweepResult.NONE, SweepResult::plus)
          .plus(SweepResult.ofUnmatched(model.policy().unknownQueues(queues)));
    } finally {
      kept.unpersist();
    }
  }

  /** The runs to load for each family or script, by its cluster and key. */
  static JavaPairRDD<Tuple2<String, String>, List<RunHead>> subjects(
      SparkSession spark, Store store) {
    return allRuns(spark, store).mapValues(Evidence::choose);
  }

  /** Every production run of each family or script. */
  static JavaPairRDD<Tuple2<String, String>, List<RunHead>> allRuns(
      SparkSession spark, Store store) {
    return store
        .runs(spark)
        .heads()
        .filter(head -> head.purpose() == Run.Purpose.PRODUCTION)
        .groupBy(
            head -> new Tuple2<>(head.cluster(), head.subject()),
            TASKS_PER_CORE * spark.sparkContext().defaultParallelism())
        .mapValues(Lists::newArrayList);
  }

  /** Only one subject's runs are in memory at a time. */
  private static List<Findings> examineAll(
      Iterator<Tuple3<List<RunHead>, Inherited, Past>> subjects,
      RunAccess access,
      Broadcast<Map<String, Site>> sites,
      Map<String, ClusterHistory> clusters,
      Model model)
      throws IOException {
    List<Findings> findings = new ArrayList<>();
    while (subjects.hasNext()) {
      Tuple3<List<RunHead>, Inherited, Past> subject = subjects.next();
      List<RunHead> heads = subject._1();
      String cluster = heads.get(0).cluster();
      findings.add(
          Findings.of(
              heads,
              load(Evidence.choose(heads), access),
              subject._3(),
              subject._2().time(),
              Objects.requireNonNull(clusters.get(cluster)),
              site(sites, cluster),
              model));
    }
    return findings;
  }

  static List<Run> load(List<RunHead> heads, RunAccess access) throws IOException {
    return access.findAll(heads.stream().map(RunHead::key).toList()).stream()
        .map(StoredRun::run)
        .toList();
  }

  static Site site(Broadcast<Map<String, Site>> sites, String cluster) {
    return sites.value().getOrDefault(cluster, Site.unknown(cluster));
  }
}
