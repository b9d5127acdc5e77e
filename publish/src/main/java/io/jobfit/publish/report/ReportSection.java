package io.jobfit.publish.report;

import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Position;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the report has of one table. The page unpacks a table when it first needs it, so the first
 * page's come first.
 *
 * @param sharded whether it is cut by job, so that one job's page unpacks only a small part
 */
record ReportSection(String table, boolean sharded, List<String> columns) implements Serializable {
  /** As {@code tables.js} has it. */
  static final int SHARDS = 32;

  private static final String JOB = "cluster family script";
  private static final String WHO = JOB + " job_name user queue";
  private static final String AMOUNTS =
      "gb_hours vcore_hours failed_gb_hours avoidable_gb_hours saved_gb_hours usd avoidable_usd"
          + " saved_usd runs";

  static final List<ReportSection> ALL =
      List.of(
          whole(
              "families",
              WHO,
              "alias team execution_engine verdict recurrence runs_seen settings",
              "gb_hours_saved_per_day usd_saved_per_day seconds_before seconds_after"
                  + " backtest_error"),
          whole("spend", "day cluster execution_engine team user queue", AMOUNTS),
          whole(
              "site_defaults",
              "cluster execution_engine side setting current recommended",
              "gb_hours_held gb_hours_saved gb_hours_saved_per_day jobs exceptions"),
          whole(
              "site_withheld",
              "cluster execution_engine side setting current recommended",
              "gb_hours_saved_per_day days policy_line"),
          whole("site_exceptions", "cluster side job job_name user setting value reason"),
          whole(
              "unusual_runs",
              WHO,
              "job_id launch_ms seconds queue_seconds usual_seconds",
              "cause cause_seconds detail team"),
          whole(
              "withheld",
              WHO,
              "option setting recommended risk policy_line seconds_before seconds_after"),
          whole(
              "findings",
              WHO,
              "stage finding mend seconds gb_hours_per_day usd_per_day detail remedy"),
          whole(
              "outcomes",
              WHO,
              "version state current runs reason predicted_seconds_saved",
              "predicted_gb_seconds_saved realised_gb_seconds_saved realised_seconds_saved",
              "realised_seconds_saved_low realised_seconds_saved_high"),
          whole("changes", WHO, "change reason"),
          whole("usage", WHO, "day execution_engine alias team", AMOUNTS),
          whole("run_ids", JOB, "ids team"),
          whole("matches", "cluster family summary stages"),
          whole("sizing", "query summary notes minimize deadline_seconds deadline_by budget_usd"),
          whole("sizing_problems", "problem"),
          whole(
              "sizing_candidates",
              "query role node_type nodes seconds seconds_low seconds_high",
              "usd usd_per_month start_hour_utc job_overrun on_frontier at_least evidence"),
          whole(
              "sizing_settings", "query role node_type nodes job setting recommended reason risk"),
          whole("files", "cluster outcome reason path"),
          byJob(
              "answers",
              "summary baseline_job_id gb_seconds_before gb_seconds_after",
              "seconds_before_low seconds_before_high seconds_after_low seconds_after_high"),
          byJob("recommendations", "setting current recommended reason set_by"),
          byJob("paste", "form text restore_text"),
          byJob("stages", "stage successes with_conf"),
          byJob("runs", "job_id execution launch_ms finish_ms status recommendation team"),
          byJob("backtests", "trials median_error last_time_error coverage"),
          byJob("phases", "of part seconds share"),
          byJob("timelines", "job_id when side task start_seconds finish_seconds"));

  private static ReportSection whole(String table, String... columns) {
    return new ReportSection(table, false, List.of(String.join(" ", columns).split(" ", -1)));
  }

  private static ReportSection byJob(String table, String... columns) {
    return new ReportSection(table, true, whole(table, JOB, String.join(" ", columns)).columns);
  }

  static Optional<ReportSection> named(String table) {
    return ALL.stream().filter(section -> section.table.equals(table)).findFirst();
  }

  <T> JavaRDD<ReportLine> lines(TableRows<T> all) {
    return lines(all, all.table()::position);
  }

  <T> JavaRDD<ReportLine> lines(TableRows<T> all, Function<T, Position> order) {
    TableDefinition<T> shown = all.table().select(columns);
    int index = ALL.indexOf(this);
    return all.rows().map(row -> line(index, order.call(row), shown.cells(row)));
  }

  /** A row without a script's column is about one family alone, and may name other teams' jobs. */
  private ReportLine line(int index, Position position, List<@Nullable Object> cells)
      throws IOException {
    String unit =
        cell(cells, "script")
            .or(() -> cell(cells, columns.contains("script") ? "family" : "job"))
            .orElse("");
    String job =
        cell(cells, "cluster")
            .filter(cluster -> !unit.isEmpty())
            .map(cluster -> cluster + "/" + unit)
            .orElse(null);
    return new ReportLine(
        index,
        sharded ? Math.floorMod(unit.hashCode(), SHARDS) : 0,
        position,
        job,
        cell(cells, "team").orElse(null),
        ReportPage.JSON.writeValueAsString(cells));
  }

  private Optional<String> cell(List<@Nullable Object> cells, String column) {
    return columns.contains(column)
        ? Optional.ofNullable(cells.get(columns.indexOf(column))).map(Object::toString)
        : Optional.empty();
  }
}
