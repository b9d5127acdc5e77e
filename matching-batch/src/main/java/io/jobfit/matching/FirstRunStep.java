package io.jobfit.matching;

import io.jobfit.core.Problems;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.UnitKey;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.outcome.MapReduceAdviceTracker;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.tuning.FirstRun;
import io.jobfit.mapreduce.whatif.Question;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Clusters;
import io.jobfit.store.Heads;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Advises the jobs that have been sampled and matched, and have never run. */
public record FirstRunStep(SparkSession spark, Store store) {
  /** Stores the advice for the advice step to make current. The policy's names must be resolved. */
  public Problems run(Heads heads, Policy policy) throws IOException {
    Clusters clusters = Clusters.of(spark, store);
    ProfileStore profiles = new ProfileStore(spark, store);
    JavaRDD<Match> pending =
        profiles
            .matches()
            .all()
            .filter(match -> match.probe().sample())
            .keyBy(match -> new UnitKey(match.probe().cluster(), match.probe().unitKey()))
            .subtractByKey(
                heads.inProduction().mapToPair(unit -> new Tuple2<>(unit.key(), true)),
                store.tables(spark).parallelism())
            .values();
    JavaRDD<ValueOrProblem<Review>> answers =
        store
            .runs(spark)
            .flatMap(pending, (match, access) -> List.of(advise(match, access, clusters, policy)))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store
          .results(spark, ResultTable.FIRST_RUN_ADVICE)
          .replace(answers.flatMap(ValueOrProblem::values));
      return answers.map(ValueOrProblem::problems).fold(Problems.NONE, Problems::plus);
    } finally {
      answers.unpersist();
    }
  }

  private static ValueOrProblem<Review> advise(
      Match match, RunAccess access, Clusters clusters, Policy policy) throws IOException {
    RunKey key = key(match.probe());
    Optional<Run> sample = access.find(key).map(stored -> (Run) stored.run()).filter(Run::hasConf);
    List<Run> matched =
        access.findAll(match.runs().stream().map(FirstRunStep::key).toList()).stream()
            .map(stored -> (Run) stored.run())
            .toList();
    return ValueOrProblem.of(
        key,
        "advise the sample " + key.jobId(),
        () ->
            sample.map(
                run -> {
                  Recommendation advice =
                      new FirstRun(run, match, matched, clusters.named(key.cluster()))
                          .advise(policy, Question.AS_IT_RAN);
                  return new Review(
                      advice,
                      List.of(),
                      List.of(),
                      MapReduceAdviceTracker.entryForFirstRun(advice, run, !match.runs().isEmpty())
                          .line());
                }));
  }

  private static RunKey key(Features.Identity run) {
    return new RunKey(run.cluster(), run.jobId());
  }
}
