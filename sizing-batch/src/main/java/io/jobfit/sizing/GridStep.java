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
import io.jobfit.store.Store;
import io.jobfit.store.StoredJobNames;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Predicts a grid for every family that it names, in place of the earlier grid. */
public record GridStep(SparkSession spark, Store store) {
  /** A task holds its answers in memory. */
  private static final int UNITS_PER_TASK = 20;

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
            .flatMap(
                named.repartition(tasks),
                (summaries, access) -> {
                  List<JobRun> runs = access.load(summaries);
                  RunSummary first = summaries.get(0);
                  JobModeler<JobRun> modeler =
                      engines
                          .named(first.executionEngine())
                          .modeler(clusters.named(first.cluster()));
                  return List.of(
                      ValueOrProblem.about(
                          summaries,
                          "predict the grid for",
                          () -> FamilyGrid.of(grid, modeler, runs, policy)));
                })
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
}
