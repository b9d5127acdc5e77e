package io.jobfit.core.grid;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One family's answers to a grid, in the grid's order.
 *
 * @param unitKey the script's key, or the family's if it is no stage of a script
 */
public record FamilyGrid(
    String cluster,
    String unitKey,
    String family,
    String jobName,
    String baselineJobId,
    List<Cell> cells)
    implements Serializable {

  /**
   * One point, with either an answer or the reason that there is none.
   *
   * @param nodes null if the grid gives none and the family has no model
   */
  public record Cell(
      String settings,
      @Nullable Integer nodes,
      double inputScale,
      @Nullable Predicted answer,
      @Nullable String reason)
      implements Serializable {}

  /**
   * A prediction.
   *
   * @param memoryRisk why a task could run out of memory; null if none could
   */
  public record Predicted(Estimate estimate, int maps, int reduces, @Nullable String memoryRisk)
      implements Serializable {}

  public FamilyGrid {
    cells = List.copyOf(cells);
  }

  /** The answers of each family that the grid names, given all runs of one tuning unit. */
  public static <R extends JobRun> List<FamilyGrid> of(
      Grid grid, JobModeler<R> modeler, List<R> runs, Policy policy) {
    List<WhatIf> points = grid.points();
    List<String> named =
        runs.stream()
            .filter(run -> grid.names(run.family(), run.unitKey(), run.name()))
            .map(JobRun::family)
            .distinct()
            .sorted()
            .toList();
    List<FamilyGrid> grids = new ArrayList<>();
    for (String family : named) {
      R run = Baselines.ofFamily(runs.stream().filter(one -> one.family().equals(family)).toList());
      List<Cell> cells = cells(points, modeler, run, runs, policy);
      grids.add(
          new FamilyGrid(run.cluster(), run.unitKey(), family, run.name(), run.jobId(), cells));
    }
    return grids;
  }

  private static <R extends JobRun> List<Cell> cells(
      List<WhatIf> points, JobModeler<R> modeler, R baseline, List<R> runs, Policy policy) {
    if (!baseline.canBeModelled()) {
      return points.stream()
          .map(point -> refused(point, point.nodes(), "It has no successful run to predict from."))
          .toList();
    }
    JobPredictor job = modeler.predictor(baseline, runs, policy);
    return points.stream().map(point -> cell(point, job)).toList();
  }

  private static Cell cell(WhatIf point, JobPredictor job) {
    try {
      WhatIfAnswer answer = job.scenario(point).predict();
      return new Cell(
          Grid.describe(point),
          answer.nodes(),
          point.inputScale(),
          new Predicted(
              answer.estimate(),
              answer.tasks().getOrDefault("maps", 0),
              answer.tasks().getOrDefault("reduces", 0),
              answer.memoryRisk()),
          null);
    } catch (BadInputException impossible) {
      return refused(
          point,
          Objects.requireNonNullElseGet(point.nodes(), () -> job.asItRan().nodes()),
          String.valueOf(impossible.getMessage()));
    }
  }

  private static Cell refused(WhatIf point, @Nullable Integer nodes, String why) {
    return new Cell(Grid.describe(point), nodes, point.inputScale(), null, why);
  }
}
