package io.jobfit.cli.batch;

import io.jobfit.cli.batch.Plan.Step;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.run.Run;
import io.jobfit.extract.ExtractResult;
import io.jobfit.extract.ExtractStep;
import io.jobfit.ingest.IngestResult;
import io.jobfit.ingest.IngestStep;
import io.jobfit.matching.MatchResult;
import io.jobfit.matching.MatchStep;
import io.jobfit.publish.Destination;
import io.jobfit.publish.PublishResult;
import io.jobfit.publish.PublishStep;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.GridStep;
import io.jobfit.sizing.QueryStep;
import io.jobfit.sizing.SweepResult;
import io.jobfit.sizing.SweepStep;
import io.jobfit.store.Access;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreFaults;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.StoreLocation;
import io.jobfit.training.TrainResult;
import io.jobfit.training.TrainStep;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.fs.FSError;
import org.apache.spark.sql.SparkSession;

/** Runs a plan's steps on one store and one Spark session. */
public final class Pipeline {

  private Pipeline() {}

  private interface Work<T> {
    T run(SparkSession spark, Store store) throws IOException;
  }

  public static Report run(Plan plan, Progress progress) throws IOException {
    if (plan.steps().contains(Step.PUBLISH)) {
      Destination.check(plan.out(), plan.access());
    }
    return holding(plan.store(), progress, (spark, store) -> steps(plan, spark, store, progress));
  }

  public static long backUp(StoreLocation location, String to, Access access, Progress progress)
      throws IOException {
    return holding(
        location,
        progress,
        (spark, store) ->
            progress.during("backup", "Copying", () -> store.backup(spark).saveTo(to, access)));
  }

  public static long restore(StoreLocation location, String from, Progress progress)
      throws IOException {
    return holding(
        location,
        progress,
        (spark, store) -> {
          long cells =
              progress.during("restore", "Copying", () -> store.backup(spark).restoreFrom(from));
          upgrade(spark, store, progress);
          return cells;
        });
  }

  private static <T> T holding(StoreLocation location, Progress progress, Work<T> work)
      throws IOException {
    try (Store store = progress.during("store", "Opening the store", () -> Store.open(location))) {
      if (location instanceof StoreLocation.Folder folder) {
        LogFile.keepWarningsIn(folder.path().resolve("logs"));
      }
      try (SparkSession spark = progress.during("spark", "Starting Spark", SparkSessions::start)) {
        spark.sparkContext().addSparkListener(progress);
        upgrade(spark, store, progress);
        return work.run(spark, store);
      }
    } catch (Exception | FSError e) {
      Optional<String> cause = StoreFaults.explain(location, e);
      if (cause.isPresent()) {
        throw new BadInputException(cause.get(), e);
      }
      throw e;
    }
  }

  private static void upgrade(SparkSession spark, Store store, Progress progress)
      throws IOException {
    if (store.isOutdated()) {
      progress.during(
          "upgrade",
          "Upgrading the store",
          () -> {
            store.upgrade(spark);
            return StoreFormat.VERSION;
          });
    }
  }

  private static Report steps(Plan plan, SparkSession spark, Store store, Progress progress)
      throws IOException {
    ClusterSpec declared = plan.cluster();
    if (declared != null) {
      store.meta().declare(declared);
    }
    String cluster =
        declared != null
            ? declared.name()
            : plan.steps().contains(Step.INGEST)
                ? new IngestStep(spark, store).clusterOf(plan.history())
                : Run.DEFAULT_CLUSTER;
    IngestResult ingest = null;
    ExtractResult extract = null;
    TrainResult train = null;
    MatchResult match = null;
    SweepResult sweep = null;
    GridResult grid = null;
    QueryStep.Result sized = null;
    PublishResult publish = null;
    Long runsDeleted = null;
    Long modelsDeleted = null;
    if (plan.steps().contains(Step.INGEST)) {

      ingest =
          progress.during(
              "ingest",
              "Reading the history",
              () -> new IngestStep(spark, store).run(plan.history(), cluster));
      if (nothingRead(ingest)) {
        return new Report(
            ingest, null, null, null, null, null, null, null, ingest.runsStored(), null, null);
      }
      Integer days = plan.keep().days();
      if (days != null) {
        runsDeleted =
            progress.during(
                "retention",
                "Deleting old runs",
                () ->
                    store
                        .retention(spark)
                        .deleteRunsOlderThan(Duration.ofDays(days), Instant.now()));
      }
      store.completed("ingest");
    }
    if (plan.steps().contains(Step.EXTRACT)) {
      extract =
          progress.during(
              ExtractStep.NAME,
              "Extracting features",
              () -> new ExtractStep(spark, store).run(plan.jars()));
    }
    if (plan.steps().contains(Step.TRAIN)) {
      train =
          progress.during(
              TrainStep.NAME, "Training", () -> new TrainStep(spark, store).run(plan.preset()));
      Integer versions = plan.keep().models();
      if (versions != null) {
        modelsDeleted = store.models().keepNewest(versions);
      }
    }
    if (plan.steps().contains(Step.MATCH)) {
      match =
          progress.during(
              MatchStep.NAME, "Matching", () -> new MatchStep(spark, store).run(plan.matcher()));
    }
    if (plan.steps().contains(Step.SWEEP)) {
      sweep =
          progress.during(
              SweepStep.NAME, "Tuning", () -> new SweepStep(spark, store).run(plan.policy()));
      Grid asked = plan.grid();
      if (asked != null) {
        grid =
            progress.during(
                "grid",
                "Predicting the grid",
                () -> new GridStep(spark, store).run(asked, plan.policy()));
      }
      Plan.Queries queries = plan.queries();
      if (queries != null) {
        sized =
            progress
                .during(
                    "queries",
                    "Answering the queries",
                    () ->
                        new QueryStep(spark, store)
                            .run(
                                queries.all(),
                                queries.catalogue(),
                                queries.timings(),
                                plan.policy(),
                                cluster))
                .plus(new QueryStep.Result(0, 0, queries.unread()));
      }
    }
    if (plan.steps().contains(Step.PUBLISH)) {
      publish =
          progress.during(
              PublishStep.NAME,
              "Publishing",
              () ->
                  new PublishStep(spark, store)
                      .run(plan.out(), plan.access(), plan.keep().published()));
    }
    long runs = publish != null ? publish.manifest().runs() : store.runs(spark).count();
    return new Report(
        ingest,
        extract,
        train,
        match,
        sweep,
        grid,
        sized,
        publish,
        runs,
        runsDeleted,
        modelsDeleted);
  }

  static boolean nothingRead(IngestResult ingest) {
    return ingest.ingested() + ingest.unchanged() == 0;
  }
}
