package io.jobfit.core.grid;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.grid.Grid.Point;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Feasibility;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.safety.Violation;
import io.jobfit.core.whatif.Forecast;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.Question;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One family's answers to a grid, in the grid's order.
 *
 * @param subject the script's key, or the family's if it is no stage of a script
 */
public record FamilyGrid(
    String cluster,
    String subject,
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

  /** The answers of each family that the grid names, given all runs of one subject. */
  public static List<FamilyGrid> of(Grid grid, List<Run> runs, Site site, Policy policy) {
    List<Point> points = grid.points();
    return runs.stream()
        .filter(run -> grid.names(run.family(), run.subject(), run.name()))
        .map(Run::family)
        .distinct()
        .sorted()
        .map(
            family ->
                Baselines.ofFamily(
                    runs.stream().filter(run -> run.family().equals(family)).toList()))
        .map(
            run ->
                new FamilyGrid(
                    run.cluster(),
                    run.subject(),
                    run.family(),
                    run.name(),
                    run.jobId(),
                    cells(points, run, runs, site, policy)))
        .toList();
  }

  private static List<Cell> cells(
      List<Point> points, Run baseline, List<Run> runs, Site site, Policy policy) {
    if (!Observation.possible(baseline)) {
      String why = "It has no successful run to predict from.";
      return points.stream().map(point -> refused(point, point.question().nodes(), why)).toList();
    }
    Forecaster job = new Forecaster(baseline, runs, site);
    Limits limits = new Limits(job, runs, site.evidence(), policy);
    return points.stream().map(point -> cell(point, job, limits)).toList();
  }

  private static Cell cell(Point point, Forecaster job, Limits limits) {
    Question question = point.question();
    Cluster cluster = job.cluster(question);
    try {
      Feasibility.require(job, question);
      Forecast forecast = job.forecast(question);
      Optional<Violation> risk =
          limits.memoryViolation(
              job.settings().with(question.changes()), question.inputScale(), cluster);
      Predicted answer =
          new Predicted(
              Estimate.of(forecast),
              forecast.detail().maps().count(),
              forecast.detail().reduces().count(),
              risk.map(Violation::why).orElse(null));
      return new Cell(point.settings(), cluster.nodes(), question.inputScale(), answer, null);
    } catch (BadInputException impossible) {
      return refused(point, cluster.nodes(), String.valueOf(impossible.getMessage()));
    }
  }

  private static Cell refused(Point point, @Nullable Integer nodes, String why) {
    return new Cell(point.settings(), nodes, point.question().inputScale(), null, why);
  }
}
