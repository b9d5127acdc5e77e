package io.jobfit.cli.batch;

import io.jobfit.cli.batch.BatchPlan.Step;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.extract.ExtractResult;
import io.jobfit.extract.ExtractStep;
import io.jobfit.ingest.IngestResult;
import io.jobfit.ingest.IngestStep;
import io.jobfit.matching.MatchResult;
import io.jobfit.matching.MatchStep;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.publish.PublishResult;
import io.jobfit.publish.PublishStep;
import io.jobfit.publish.folder.Destination;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.QueryStep;
import io.jobfit.sizing.SweepResult;
import io.jobfit.store.Store;
import io.jobfit.training.TrainResult;
import io.jobfit.training.TrainStep;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs a plan's steps, in order. */
public record Pipeline(BatchPlan plan, SparkSession spark, Store store, Progress progress) {

  public static BatchResult run(BatchPlan plan, Progress progress) throws IOException {
    if (plan.steps().contains(Step.PUBLISH)) {
      Destination.check(plan.out(), plan.access());
    }
    return StoreSession.holding(
        plan.store(),
        progress,
        (spark, store) -> new Pipeline(plan, spark, store, progress).steps());
  }

  private BatchResult steps() throws IOException {
    String cluster = cluster();
    IngestResult ingest =
        step(
            Step.INGEST,
            "Reading the history",
            () -> new IngestStep(spark, store).run(plan.history(), cluster));
    if (ingest != null && nothingRead(ingest)) {
      return new BatchResult(
          ingest, null, null, null, null, null, null, null, ingest.runsStored(), null, null);
    }
    Long runsDeleted = ingest == null ? null : finishIngest();
    ExtractResult extract =
        step(
            Step.EXTRACT,
            "Extracting features",
            () -> new ExtractStep(spark, store).run(plan.jars()));
    TrainResult train =
        step(Step.TRAIN, "Training", () -> new TrainStep(spark, store).run(plan.preset()));
    ProfileStore profiles = new ProfileStore(spark, store);
    Integer versions = plan.keep().models();
    Long modelsDeleted =
        train == null || versions == null ? null : profiles.models().keepNewest(versions);
    MatchResult match =
        step(Step.MATCH, "Matching", () -> new MatchStep(spark, store).run(plan.matcher()));
    Sweep sweep = new Sweep(plan, spark, store, progress);
    SweepResult advice = step(Step.SWEEP, "Tuning", sweep::advise);
    GridResult grid = advice == null ? null : sweep.grid();
    QueryStep.QueryStepResult queries = advice == null ? null : sweep.queries(cluster);
    PublishResult publish =
        step(
            Step.PUBLISH,
            "Publishing",
            () ->
                new PublishStep(spark, store, List.of(profiles), plan.catalogue(), plan.teams())
                    .run(plan.out(), plan.access(), plan.keep().published()));
    long runs = publish != null ? publish.manifest().runs() : store.runs(spark).count();
    return new BatchResult(
        ingest,
        extract,
        train,
        match,
        advice,
        grid,
        queries,
        publish,
        runs,
        runsDeleted,
        modelsDeleted);
  }

  /** Null if the plan lacks the step. */
  private <T> @Nullable T step(Step step, String activity, Progress.Work<T> work)
      throws IOException {
    return plan.steps().contains(step)
        ? progress.during(step.name().toLowerCase(Locale.ROOT), activity, work)
        : null;
  }

  /** The name of the cluster that tonight is about. A declaration is remembered. */
  private String cluster() throws IOException {
    ClusterSpec declared = plan.cluster();
    if (declared != null) {
      store.meta().declare(declared);
      return declared.name();
    }
    return plan.steps().contains(Step.INGEST)
        ? new IngestStep(spark, store).clusterOf(plan.history())
        : ClusterSpec.DEFAULT_NAME;
  }

  /** Returns how many old runs were deleted, or null if all are kept. */
  private @Nullable Long finishIngest() throws IOException {
    Integer days = plan.keep().days();
    Long deleted = null;
    if (days != null) {
      deleted =
          progress.during(
              "retention",
              "Deleting old runs",
              () ->
                  store.retention(spark).deleteRunsOlderThan(Duration.ofDays(days), Instant.now()));
    }
    store.completed("ingest");
    return deleted;
  }

  static boolean nothingRead(IngestResult ingest) {
    return ingest.ingested() + ingest.unchanged() == 0;
  }
}
