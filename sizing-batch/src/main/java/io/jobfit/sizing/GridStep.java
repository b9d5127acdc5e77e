package io.jobfit.sizing;

import io.jobfit.core.cluster.Site;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.RunHead;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Predicts a grid for every family that it names, in place of the earlier grid. */
public final class GridStep {
  /** A task holds its answers in memory. */
  private static final int SUBJECTS_PER_TASK = 20;

  private final SparkSession spark;
  private final Store store;

  public GridStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
  }

  /** Each cluster is taken as the last sweep surveyed it. */
  public GridResult run(Grid typed, Policy policy) throws IOException {
    NameResolver names = StoredJobNames.resolver(typed.jobs().globs(), spark, store);
    Grid grid = typed.resolved(names);
    Broadcast<Map<String, Site>> sites =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(store.meta().sites());
    JavaRDD<List<RunHead>> named =
        SweepStep.subjects(spark, store)
            .values()
            .filter(
                heads ->
                    heads.stream()
                        .anyMatch(head -> grid.names(head.family(), head.subject(), head.name())));
    int tasks = Math.max(named.getNumPartitions(), (int) (named.count() / SUBJECTS_PER_TASK));
    JavaRDD<Answer<List<FamilyGrid>>> answers =
        store
            .runs(spark)
            .inPartitions(
                named.repartition(tasks),
                (subjects, access) -> predictAll(subjects, access, grid, sites, policy))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      store
          .results(spark, ResultTable.GRID)
          .replace(answers.flatMap(Answer::values).flatMap(List::iterator));
      store.checkHeld();
      return answers
          .map(GridResult::of)
          .fold(GridResult.NONE, GridResult::plus)
          .with(names.problems());
    } finally {
      answers.unpersist();
    }
  }

  private static List<Answer<List<FamilyGrid>>> predictAll(
      Iterator<List<RunHead>> subjects,
      RunAccess access,
      Grid grid,
      Broadcast<Map<String, Site>> sites,
      Policy policy)
      throws IOException {
    List<Answer<List<FamilyGrid>>> answers = new ArrayList<>();
    while (subjects.hasNext()) {
      List<RunHead> heads = subjects.next();
      List<Run> runs = SweepStep.load(heads, access);
      Site site = SweepStep.site(sites, heads.get(0).cluster());
      answers.add(
          Answer.about(
              heads, "predict the grid for", () -> FamilyGrid.of(grid, runs, site, policy)));
    }
    return answers;
  }
}
