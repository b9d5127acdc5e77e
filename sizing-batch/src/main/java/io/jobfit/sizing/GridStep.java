package io.jobfit.sizing;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSelection;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.store.Clusters;
import io.jobfit.store.Heads;
import io.jobfit.store.MemoTable;
import io.jobfit.store.ResultAccess;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.StoredJobNames;
import io.jobfit.store.row.Memo;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.row.SweptUnit;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * Predicts a grid for every family that it names, in place of the earlier grid. A family's answers
 * stand for as long as its last search does.
 */
public record GridStep(SparkSession spark, Store store) {
  private static final int UNITS_PER_CALL = 100;

  /** Follows a sweep of the same runs. */
  public GridResult run(Heads heads, Grid typed, Policy policy) throws IOException {
    NameResolver names = StoredJobNames.resolver(typed.jobs().globs(), heads);
    Grid grid = typed.resolved(names);
    Clusters clusters = Clusters.of(spark, store);
    Engines engines = store.engines();
    JavaRDD<UnitRuns> named =
        heads
            .inProduction()
            .filter(unit -> !families(grid, RunSelection.choose(unit.runs())).isEmpty());
    MemoTable.Totals totals =
        store
            .memos(spark, "grid")
            .update(
                store
                    .tables(spark)
                    .inBatches(
                        named,
                        UNITS_PER_CALL,
                        (units, results, runs) -> wanted(units, results, grid, policy)),
                (stored, wanted) -> stored.fingerprint().equals(wanted.fingerprint()),
                due ->
                    store
                        .runs(spark)
                        .flatMap(
                            due,
                            (wanted, access) ->
                                List.of(predict(wanted, access, grid, engines, clusters, policy))),
                MemoTable.Output.in(store.results(spark, ResultTable.GRID)));
    store.checkHeld();
    return new GridResult(
        totals.count(0), totals.count(1), totals.count(2), totals.problems(), names.problems());
  }

  private static List<String> families(Grid grid, List<RunSummary> runs) {
    return runs.stream()
        .filter(run -> grid.names(run.family(), run.unitKey(), run.name()))
        .map(RunSummary::family)
        .distinct()
        .sorted()
        .toList();
  }

  private static List<Memo> wanted(
      List<UnitRuns> units, ResultAccess results, Grid grid, Policy policy) throws IOException {
    Map<UnitKey, SweptUnit> swept =
        results.find(ResultTable.SWEPT, units.stream().map(UnitRuns::key).toList());
    List<Memo> wanted = new ArrayList<>();
    for (UnitRuns unit : units) {
      List<RunSummary> chosen = RunSelection.choose(unit.runs());
      List<Object> inputs =
          List.of(
              Optional.ofNullable(swept.get(unit.key())).map(SweptUnit::search),
              families(grid, chosen),
              grid.settings(),
              grid.nodes(),
              grid.inputScales(),
              policy.fingerprint(chosen));
      wanted.add(Memo.wanted(unit.key(), inputs, unit, chosen));
    }
    return wanted;
  }

  private static MemoTable.Done<FamilyGrid> predict(
      Memo wanted, RunAccess access, Grid grid, Engines engines, Clusters clusters, Policy policy)
      throws IOException {
    List<JobRun> runs = access.findAll(wanted.runKeys()).stream().map(StoredRun::run).toList();
    JobRun latest = runs.get(runs.size() - 1);
    ValueOrProblem<List<FamilyGrid>> answers =
        ValueOrProblem.of(
            RunKey.of(latest),
            "predict the grid for %s (%s)".formatted(latest.unitKey(), latest.name()),
            () ->
                Optional.of(
                    FamilyGrid.of(
                        grid,
                        engines.of(latest).modeler(clusters.named(latest.cluster())),
                        runs,
                        policy)));
    List<FamilyGrid> families = Objects.requireNonNullElse(answers.value(), List.of());
    List<FamilyGrid.Cell> cells =
        families.stream().flatMap(family -> family.cells().stream()).toList();
    List<Long> counts =
        List.of(
            (long) families.size(),
            (long) cells.size(),
            cells.stream().filter(cell -> cell.answer() == null).count());
    return new MemoTable.Done<>(wanted.done(List.of(), counts, answers.problems()), families);
  }
}
