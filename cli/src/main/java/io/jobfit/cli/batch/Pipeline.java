package io.jobfit.cli.batch;

import io.jobfit.cli.batch.BatchPlan.Step;
import io.jobfit.core.Drift;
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
import io.jobfit.store.Heads;
import io.jobfit.store.Store;
import io.jobfit.training.TrainResult;
import io.jobfit.training.TrainStep;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
        plan.paths(),
        progress,
        (spark, store) -> new Pipeline(plan, spark, store, progress).steps());
  }

  /** In a store that is open already. */
  public BatchResult steps() throws IOException {
    Map<String, List<String>> histories = new ClusterRoster(plan, spark, store).enrol();
    String cluster = histories.keySet().iterator().next();
    List<String> idle = new ArrayList<>();
    IngestResult ingest = step(Step.INGEST, "Reading the history", () -> ingest(histories, idle));
    if (ingest != null && nothingRead(ingest)) {
      return new BatchResult(
          ingest,
          List.of(),
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          ingest.runsStored(),
          null,
          null);
    }
    long stored = ingest == null ? store.runs(spark).count() : ingest.runsStored();
    try (Heads heads = store.heads(spark, stored)) {
      return stepsAfter(ingest, idle, cluster, heads, stored);
    }
  }

  private BatchResult stepsAfter(
      @Nullable IngestResult ingest, List<String> idle, String cluster, Heads heads, long stored)
      throws IOException {
    Long runsDeleted = ingest == null ? null : finishIngest(heads);
    long runs = stored - Objects.requireNonNullElse(runsDeleted, 0L);
    Drift drift = Objects.requireNonNullElse(plan.drift(), Drift.forStoreOf(runs));
    ExtractResult extract =
        step(
            Step.EXTRACT,
            "Extracting features",
            () -> new ExtractStep(spark, store).run(heads, plan.jars(), drift));
    TrainResult train =
        step(Step.TRAIN, "Training", () -> new TrainStep(spark, store).run(plan.preset()));
    ProfileStore profiles = new ProfileStore(spark, store);
    Integer versions = plan.keep().models();
    Long modelsDeleted =
        train == null || versions == null ? null : profiles.models().keepNewest(versions);
    MatchResult match =
        step(
            Step.MATCH,
            "Matching",
            () -> new MatchStep(spark, store).run(heads, plan.matcher(), drift));
    Sweep sweep = new Sweep(plan, spark, store, heads, progress);
    SweepResult advice = step(Step.SWEEP, "Tuning", () -> sweep.advise(drift));
    GridResult grid = advice == null ? null : sweep.grid();
    QueryStep.QueryStepResult queries = advice == null ? null : sweep.queries(cluster);
    PublishResult publish =
        step(
            Step.PUBLISH,
            "Publishing",
            () ->
                new PublishStep(spark, store, List.of(profiles), plan.catalogue(), plan.teams())
                    .run(plan.out(), plan.access(), plan.keep().published()));

    return new BatchResult(
        ingest,
        idle,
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
    spark.sparkContext().setJobDescription(activity);
    return plan.steps().contains(step)
        ? progress.during(step.name().toLowerCase(Locale.ROOT), activity, work)
        : null;
  }

  /** Adds to {@code idle} each cluster of which nothing could be read. */
  private IngestResult ingest(Map<String, List<String>> histories, List<String> idle)
      throws IOException {
    IngestResult all = null;
    for (Map.Entry<String, List<String>> cluster : histories.entrySet()) {
      IngestResult its = new IngestStep(spark, store).run(cluster.getValue(), cluster.getKey());
      if (nothingRead(its)) {
        idle.add(cluster.getKey());
      }
      all = all == null ? its : all.followedBy(its);
    }
    return Objects.requireNonNull(all);
  }

  /** Returns how many old runs were deleted, or null if all are kept. */
  private @Nullable Long finishIngest(Heads heads) throws IOException {
    Integer days = plan.keep().days();
    Long deleted = null;
    if (days != null) {
      deleted =
          progress.during(
              "retention",
              "Deleting old runs",
              () ->
                  store
                      .retention(spark)
                      .deleteRunsOlderThan(heads, Duration.ofDays(days), Instant.now()));
    }
    store.completed("ingest");
    return deleted;
  }

  static boolean nothingRead(IngestResult ingest) {
    return ingest.ingested() + ingest.unchanged() == 0;
  }
}
