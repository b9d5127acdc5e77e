package io.jobfit.sizing;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.run.Run;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.RunKey;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** Surveys every cluster in the store, profiles every run, and advises every family or script. */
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
    return run(new Model(policy));
  }

  SweepResult run(Model model) throws IOException {
    JavaRDD<Run> runs = store.runs(spark).all().map(StoredRun::run);
    Problems problems = survey(runs, model);
    Broadcast<Map<String, Site>> sites =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(store.meta().sites());
    problems = problems.plus(profile(runs, sites, model));
    SweepResult result = advise(sites, model, problems);
    store.completed(NAME);
    return result;
  }

  /** What the model made of one run or subject: a value, nothing, or a problem. */
  private record Answer<T>(RunKey run, @Nullable T value, Problems problems)
      implements Serializable {

    static <T> Answer<T> of(RunKey run, String what, Supplier<Optional<T>> work) {
      try {
        return new Answer<>(run, work.get().orElse(null), Problems.NONE);
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(SweepStep.class).warn("Could not {}", what, e);
        return new Answer<>(run, null, Problems.of(run.cluster(), what, e));
      }
    }

    Iterator<T> values() {
      return Optional.ofNullable(value).stream().iterator();
    }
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
    return problems;
  }

  private Problems profile(JavaRDD<Run> runs, Broadcast<Map<String, Site>> sites, Model model) {
    JavaRDD<Answer<JobProfile>> profiles =
        runs.map(
                run ->
                    Answer.of(
                        RunKey.of(run),
                        "profile " + run.jobId(),
                        () -> model.profile(run, site(sites, run.cluster()))))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store.profiles(spark).save(profiles.flatMap(Answer::values));
      store.profiles(spark).delete(profiles.filter(one -> one.value() == null).map(Answer::run));
      return profiles.map(Answer::problems).fold(Problems.NONE, Problems::plus);
    } finally {
      profiles.unpersist();
    }
  }

  private SweepResult advise(Broadcast<Map<String, Site>> sites, Model model, Problems earlier) {
    JavaRDD<List<RunHead>> subjects =
        store
            .runs(spark)
            .heads()
            .filter(head -> head.purpose() == Run.Purpose.PRODUCTION)
            .groupBy(
                head -> new Tuple2<>(head.cluster(), head.subject()),
                TASKS_PER_CORE * spark.sparkContext().defaultParallelism())
            .values()
            .map(Evidence::choose);
    JavaRDD<Answer<Recommendation>> answers =
        store
            .runs(spark)
            .inPartitions(subjects, (chosen, access) -> adviseAll(chosen, access, sites, model))
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      JavaRDD<Recommendation> advice = answers.flatMap(Answer::values);
      store.recommendations(spark).replaceCurrent(advice);
      return answers
          .map(
              answer ->
                  new SweepResult(
                      1,
                      answer.value() != null && answer.value().verdict() == Verdict.CHANGE ? 1 : 0,
                      answer.problems()))
          .fold(SweepResult.NONE, SweepResult::plus)
          .plus(new SweepResult(0, 0, earlier));
    } finally {
      answers.unpersist();
    }
  }

  /** Only one subject's runs are in memory at a time. */
  private static List<Answer<Recommendation>> adviseAll(
      Iterator<List<RunHead>> subjects,
      RunAccess access,
      Broadcast<Map<String, Site>> sites,
      Model model)
      throws IOException {
    List<Answer<Recommendation>> answers = new ArrayList<>();
    while (subjects.hasNext()) {
      List<RunHead> heads = subjects.next();
      RunHead latest = heads.get(heads.size() - 1);
      List<Run> runs =
          access.findAll(heads.stream().map(RunHead::key).toList()).stream()
              .map(StoredRun::run)
              .toList();
      answers.add(
          Answer.of(
              latest.key(),
              "advise %s (%s)".formatted(latest.subject(), latest.name()),
              () -> Optional.of(model.advise(runs, site(sites, latest.cluster())))));
    }
    return answers;
  }

  private static Site site(Broadcast<Map<String, Site>> sites, String cluster) {
    return sites
        .value()
        .getOrDefault(cluster, new Site(ClusterSpec.undeclared(cluster), ClusterEvidence.NONE));
  }
}
