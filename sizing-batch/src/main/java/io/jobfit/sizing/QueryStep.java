package io.jobfit.sizing;

import com.google.common.collect.Lists;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Problems;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.core.sizing.JobHistoryLookup;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.Sizer;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.store.Clusters;
import io.jobfit.store.Heads;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunTable;
import io.jobfit.store.Store;
import io.jobfit.store.StoredJobNames;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Answers sizing queries, one to a task, in place of the earlier answers. */
public record QueryStep(SparkSession spark, Store store) {
  /** What became of the queries. */
  public record QueryStepResult(long answered, long withoutFit, Problems problems)
      implements Serializable {
    public QueryStepResult plus(QueryStepResult other) {
      return new QueryStepResult(
          answered + other.answered, withoutFit + other.withoutFit, problems.plus(other.problems));
    }
  }

  private record Reply(@Nullable SizingResult sizing, Problems problems) implements Serializable {
    QueryStepResult result() {
      return new QueryStepResult(
          sizing == null ? 0 : 1,
          sizing != null && (sizing.nearestMiss() != null || sizing.candidates().isEmpty()) ? 1 : 0,
          problems);
    }
  }

  /**
   * Uses the cluster statistics of the last sweep.
   *
   * @param cluster the one whose jobs are meant, where several have a job or ran last night
   */
  public QueryStepResult run(
      Heads heads, List<Query> queries, NodeEvidence nodeTypes, Policy typed, String cluster)
      throws IOException {
    Policy policy = typed.resolved(StoredJobNames.resolver(typed.jobNames(), heads));
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Clusters clusters = Clusters.of(spark, store);
    Engines engines = store.engines();
    Broadcast<NodeEvidence> evidence = context.broadcast(nodeTypes);
    Broadcast<List<Query>> all = context.broadcast(new ArrayList<>(queries));
    JavaRDD<List<RunSummary>> units = heads.inProduction().map(UnitRuns::runs);
    Map<String, Long> latest = RunTable.latestStarts(units.flatMap(List::iterator));
    int tasks = Math.max(1, queries.size());
    JavaRDD<Tuple2<Integer, Iterable<List<RunSummary>>>> asked =
        context
            .parallelize(IntStream.range(0, queries.size()).boxed().toList(), 1)
            .keyBy(number -> number)
            .cogroup(
                units.flatMapToPair(runs -> StoredHistory.wanted(all.value(), runs, latest)), tasks)
            .map(query -> new Tuple2<>(query._1(), query._2()._2()));
    JavaRDD<Reply> replies =
        store
            .runs(spark)
            .flatMap(
                asked,
                (query, access) -> {
                  JobHistoryLookup history =
                      new StoredHistory(
                          Lists.newArrayList(query._2()), access, engines, clusters, cluster);
                  Sizer sizer = new Sizer(history, evidence.value(), policy, engines.simulator());
                  return List.of(reply(all.value().get(query._1()), sizer));
                })
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store
          .results(spark, ResultTable.SIZINGS)
          .replace(
              replies.flatMap(reply -> Optional.ofNullable(reply.sizing()).stream().iterator()));
      store.checkHeld();
      return replies
          .map(Reply::result)
          .fold(new QueryStepResult(0, 0, Problems.NONE), QueryStepResult::plus);
    } finally {
      replies.unpersist();
    }
  }

  /** A store that cannot be read fails the task, so that Spark tries it again. */
  private static Reply reply(Query query, Sizer sizer) {
    try {
      return new Reply(sizer.answer(query), Problems.NONE);
    } catch (BadInputException e) {
      return new Reply(null, Problems.of(String.valueOf(e.getMessage())));
    } catch (IllegalArgumentException | IllegalStateException e) {
      return new Reply(
          null, Problems.of("Could not answer the query %s: %s".formatted(query.name(), e)));
    }
  }
}
