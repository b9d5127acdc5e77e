package io.jobfit.sizing;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.Clusters;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.StoredJobNames;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Predicts a grid for every family that it names, in place of the earlier grid. */
public final class GridStep {
  /** A task holds its answers in memory. */
  private static final int UNITS_PER_TASK = 20;

  private final SparkSession spark;
  private final Store store;

  public GridStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
  }

  /** Uses the cluster statistics of the last sweep. */
  public GridResult run(Grid typed, Policy policy) throws IOException {
    NameResolver names = StoredJobNames.resolver(typed.jobs().globs(), spark, store);
    Grid grid = typed.resolved(names);
    Clusters clusters = Clusters.of(spark, store);
    Engines engines = store.engines();
    JavaRDD<List<RunSummary>> named =
        RunSelection.byUnit(spark, store)
            .values()
            .map(RunSelection::choose)
            .filter(
                summaries ->
                    summaries.stream()
                        .anyMatch(
                            summary ->
                                grid.names(summary.family(), summary.unitKey(), summary.name())));
    int tasks = Math.max(named.getNumPartitions(), (int) (named.count() / UNITS_PER_TASK));
    JavaRDD<ValueOrProblem<List<FamilyGrid>>> answers =
        store
            .runs(spark)
            .inPartitions(
                named.repartition(tasks),
                (units, access) -> predictAll(units, access, grid, engines, clusters, policy))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store
          .results(spark, ResultTable.GRID)
          .replace(answers.flatMap(ValueOrProblem::values).flatMap(List::iterator));
      store.checkHeld();
      return answers
          .map(GridResult::of)
          .fold(GridResult.NONE, GridResult::plus)
          .with(names.problems());
    } finally {
      answers.unpersist();
    }
  }

  private static List<ValueOrProblem<List<FamilyGrid>>> predictAll(
      Iterator<List<RunSummary>> units,
      RunAccess access,
      Grid grid,
      Engines engines,
      Clusters clusters,
      Policy policy)
      throws IOException {
    List<ValueOrProblem<List<FamilyGrid>>> answers = new ArrayList<>();
    while (units.hasNext()) {
      List<RunSummary> summaries = units.next();
      List<JobRun> runs = access.load(summaries);
      JobModeler<JobRun> modeler =
          engines
              .named(summaries.get(0).executionEngine())
              .modeler(clusters.named(summaries.get(0).cluster()));
      answers.add(
          ValueOrProblem.about(
              summaries, "predict the grid for", () -> FamilyGrid.of(grid, modeler, runs, policy)));
    }
    return answers;
  }
}
