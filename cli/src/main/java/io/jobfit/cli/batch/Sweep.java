package io.jobfit.cli.batch;

import io.jobfit.contract.UserText;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.mapreduce.relative.NodeMoves;
import io.jobfit.matching.FirstRunStep;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.sizing.AdviceStep;
import io.jobfit.sizing.ClusterStatsStep;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.GridStep;
import io.jobfit.sizing.QueryStep;
import io.jobfit.sizing.SweepResult;
import io.jobfit.store.Heads;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.StoredJobNames;
import java.io.IOException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The parts of the step {@code sweep}. */
record Sweep(BatchPlan plan, SparkSession spark, Store store, Heads heads, Progress progress) {
  SweepResult advise(Drift drift) throws IOException {
    NameResolver names = StoredJobNames.resolver(plan.policy().jobNames(), heads);
    Policy policy = plan.policy().resolved(names);
    ClusterStatsStep.Collected stats = new ClusterStatsStep(spark, store).run(heads, drift);
    Problems problems = new FirstRunStep(spark, store).run(heads, policy);
    SweepResult result = new AdviceStep(spark, store).run(heads, stats, policy, drift);
    store.completed("sweep");
    return result.plus(problems, names.problems());
  }

  @Nullable GridResult grid() throws IOException {
    Grid asked = plan.grid();
    return asked == null
        ? null
        : progress.during(
            "grid",
            "Predicting the grid",
            () -> new GridStep(spark, store).run(heads, asked, plan.policy()));
  }

  QueryStep.@Nullable QueryStepResult queries(String cluster) throws IOException {
    BatchPlan.Queries queries = plan.queries();
    if (queries == null) {
      return null;
    }
    NodeEvidence nodeTypes =
        new NodeEvidence(
            queries.catalogue(),
            queries.timings(),
            NodeMoves.inUse(new ProfileStore(spark, store).models().all()));
    QueryStep.QueryStepResult result =
        progress
            .during(
                "queries",
                "Answering the queries",
                () ->
                    new QueryStep(spark, store)
                        .run(heads, queries.all(), nodeTypes, plan.policy(), cluster))
            .plus(new QueryStep.QueryStepResult(0, 0, queries.unread()));
    store
        .results(spark, ResultTable.SIZING_PROBLEMS)
        .replace(
            JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(
                    result.problems().first().stream()
                        .map(UserText::withoutSecrets)
                        .distinct()
                        .toList(),
                    1));
    return result;
  }
}
