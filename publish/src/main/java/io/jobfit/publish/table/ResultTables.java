package io.jobfit.publish.table;

import static io.jobfit.store.export.Cells.position;
import static io.jobfit.store.export.Cells.rounded;
import static io.jobfit.store.export.Cells.script;

import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.FamilyGrid.Cell;
import io.jobfit.core.grid.FamilyGrid.Predicted;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.store.export.Part;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Getter;
import io.jobfit.store.export.TableDefinition.Position;

/**
 * The columns of {@code backtests}, {@code site_defaults}, {@code site_exceptions} and {@code
 * grid}.
 */
public final class ResultTables {
  private ResultTables() {}

  public static TableDefinition<FamilyScore> backtests() {
    return new TableDefinition<FamilyScore>(
            "backtests",
            "family with two successful runs or more, by cluster and family",
            row -> position(0, row.cluster(), row.family(), row.unitKey()))
        .text("cluster", FamilyScore::cluster)
        .text("family", FamilyScore::family)
        .text("script", row -> script(row.unitKey(), row.family()))
        .text("job_name", FamilyScore::jobName)
        .whole("trials", row -> row.score().trials())
        .describe("the latest runs that were predicted, each from those before it")
        .real("median_error", row -> rounded(row.score().error()))
        .real("last_time_error", row -> rounded(row.score().lastTimeError()))
        .describe(2, "of the predicted time, and of guessing the previous run's time. 0.05 is 5%")
        .real("coverage", row -> rounded(row.score().coverage()))
        .describe("the share of real times inside their interval");
  }

  public static TableDefinition<Part<SiteAdvice>> siteDefaults() {
    return siteLines(
        "site_defaults",
        "value to change in a site file, by cluster and side. The rows of one side [belong"
            + " together](advice.md#site-defaults), and repeat its figures");
  }

  public static TableDefinition<Part<SiteAdvice>> withheldSiteDefaults() {
    return siteLines(
            "site_withheld",
            "site default that waits for a history of the policy's `site_defaults_after_days`, by"
                + " cluster and side")
        .text("policy_line", row -> row.whole().policyLine());
  }

  private static TableDefinition<Part<SiteAdvice>> siteLines(String name, String rows) {
    return new TableDefinition<Part<SiteAdvice>>(
            name, rows, row -> position(row.number(), row.whole().cluster(), row.whole().side()))
        .text("cluster", row -> row.whole().cluster())
        .text("side", row -> row.whole().side())
        .text("setting", row -> row.whole().lines().get(row.number()).setting())
        .text("current", row -> row.whole().lines().get(row.number()).current())
        .text("recommended", row -> row.whole().lines().get(row.number()).recommended())
        .describe(3, "the key and its two values. `current` is empty if no file sets it")
        .real("gb_hours_held", row -> rounded(row.whole().gbHoursUsed()))
        .real("gb_hours_saved", row -> rounded(row.whole().gbHoursSaved()))
        .describe(
            2,
            "the memory used by tasks that inherit their container, and how much less they would"
                + " have used")
        .real("days", row -> rounded(row.whole().days()))
        .real("gb_hours_saved_per_day", row -> rounded(row.whole().gbHoursSavedPerDay()))
        .describe(
            2, "the period, at most the cluster's latest 35 days, and the saving divided by it")
        .whole("jobs", row -> row.whole().jobs())
        .whole("exceptions", row -> row.whole().exceptions())
        .describe(
            2,
            "the inheriting families and scripts that can take the new values, and those that"
                + " cannot")
        .text("execution_engine", row -> row.whole().executionEngine());
  }

  public static TableDefinition<Part<SiteException>> siteExceptions() {
    return new TableDefinition<Part<SiteException>>(
            "site_exceptions",
            "value that a job must set before the site file changes, by cluster, job and side",
            row -> new Position(0, key(row.whole()), row.number()))
        .text("cluster", row -> row.whole().cluster())
        .text("side", row -> row.whole().side())
        .text("job", row -> row.whole().unitKey())
        .describe("the family's or script's key")
        .text("job_name", row -> row.whole().jobName())
        .text("user", row -> row.whole().user())
        .text("engine", row -> row.whole().submitter())
        .text("setting", row -> row.whole().lines().get(row.number()).setting())
        .text("value", row -> row.whole().lines().get(row.number()).value())
        .text("reason", row -> row.whole().reason())
        .describe(3, "what to set, and why it cannot take the new default");
  }

  public static String key(SiteException job) {
    return String.join("\0", job.cluster(), job.unitKey(), job.side());
  }

  public static TableDefinition<Part<FamilyGrid>> grid() {
    return new TableDefinition<Part<FamilyGrid>>(
            "grid",
            "family and point of the latest [`--grid`](questions.md#grids), by cluster, family and"
                + " point",
            row ->
                position(
                    row.number(),
                    row.whole().cluster(),
                    row.whole().family(),
                    row.whole().unitKey()))
        .text("cluster", row -> row.whole().cluster())
        .text("family", row -> row.whole().family())
        .text("script", row -> script(row.whole().unitKey(), row.whole().family()))
        .text("job_name", row -> row.whole().jobName())
        .text("baseline_job_id", row -> row.whole().baselineJobId())
        .whole("point", row -> row.number() + 1)
        .text("settings", row -> cell(row).settings().isEmpty() ? null : cell(row).settings())
        .whole("nodes", row -> cell(row).nodes())
        .real("input_scale", row -> cell(row).inputScale())
        .describe(
            4,
            "the point, numbered from 1 alike for every family. Settings read `key=value;"
                + " key=value`")
        .real("seconds", answer(it -> rounded(it.estimate().seconds())))
        .real("seconds_low", answer(it -> rounded(it.estimate().secondsLow())))
        .real("seconds_high", answer(it -> rounded(it.estimate().secondsHigh())))
        .real("gb_seconds", answer(it -> rounded(it.estimate().gbSeconds())))
        .whole("maps", answer(it -> it.maps() == 0 ? null : it.maps()))
        .whole("reduces", answer(it -> it.maps() == 0 ? null : it.reduces()))
        .describe(6, "the predicted time, memory use and, for MapReduce, tasks")
        .text("memory_risk", answer(Predicted::memoryRisk))
        .describe("why a task could run out of memory")
        .text("reason", row -> cell(row).reason())
        .describe("why the job cannot run like this. The predictions are then empty");
  }

  private static Cell cell(Part<FamilyGrid> row) {
    return row.whole().cells().get(row.number());
  }

  private static <V> Getter<Part<FamilyGrid>, V> answer(Getter<Predicted, V> part) {
    return row -> {
      Predicted answer = cell(row).answer();
      return answer == null ? null : part.of(answer);
    };
  }
}
