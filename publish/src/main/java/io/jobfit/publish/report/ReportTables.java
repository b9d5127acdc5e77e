package io.jobfit.publish.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.publish.table.HistoryTables;
import io.jobfit.store.Store;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Position;
import io.jobfit.store.export.TableRows;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * What the report shows of the tables, as lines of JSON: for each table an object that names it and
 * its columns, and then an array for each row. Runs and files grow without bound, so only some of
 * them are taken.
 */
public final class ReportTables {
  private static final int RUNS_PER_FAMILY = 15;
  private static final int MOST_FILES = 5000;
  private static final List<Outcome> WORST_LAST =
      List.of(Outcome.INGESTED, Outcome.SKIPPED, Outcome.FAILED);

  /** Of the tables that are taken with all their rows. */
  private static final Map<String, String> COLUMNS =
      Splitter.on('\n')
          .omitEmptyStrings()
          .withKeyValueSeparator(": ")
          .split(
              """
              families: cluster family script job_name user queue verdict recurrence summary runs_seen \
                gb_hours_saved_per_day gb_seconds_before gb_seconds_after seconds_before seconds_after \
                seconds_before_low seconds_before_high seconds_after_low seconds_after_high
              recommendations: cluster family script setting current recommended reason
              withheld: cluster family script job_name user queue option setting recommended risk \
                policy_line seconds_before seconds_after
              outcomes: cluster family script job_name user queue state runs reason \
                predicted_seconds_saved predicted_gb_seconds_saved realised_gb_seconds_saved \
                realised_seconds_saved realised_seconds_saved_low realised_seconds_saved_high \
                realised_gb_hours_in_all
              changes: cluster family script job_name user queue change reason
              paste: cluster family script form text restore_text
              findings: cluster family script job_name user queue stage finding mend seconds \
                gb_hours_per_day detail remedy
              phases: cluster family of part seconds share
              timelines: cluster family when side task start_seconds finish_seconds
              backtests: cluster family trials median_error last_time_error coverage
              matches: cluster family summary stages
              site_defaults: cluster execution_engine side setting current recommended gb_hours_held gb_hours_saved \
                gb_hours_saved_per_day jobs exceptions
              site_withheld: cluster side setting current recommended gb_hours_saved_per_day days \
                policy_line
              site_exceptions: cluster job job_name user setting value reason
              sizing: query summary notes deadline_seconds deadline_by budget_usd
              sizing_candidates: query role node_type nodes seconds seconds_low seconds_high usd \
                on_frontier at_least evidence
              sizing_settings: query role node_type nodes job setting recommended reason risk
              """);

  static final ObjectMapper JSON = new ObjectMapper();

  private ReportTables() {}

  /** All the lines in one partition. No row passes through the driver. */
  public static JavaRDD<String> lines(SparkSession spark, Store store, List<TableRows<?>> tables) {
    TableRows<SourceEntry> files = HistoryTables.files().of(store.sources(spark).all());
    JavaRDD<String> lines =
        latestRuns(store.runs(spark).summaries())
            .union(lines(files, "outcome reason path", ReportTables::worstFirst, MOST_FILES));
    for (TableRows<?> table : tables) {
      String columns = COLUMNS.get(table.table().name());
      lines = columns == null ? lines : lines.union(inOrder(table, columns));
    }
    return lines.coalesce(1);
  }

  private static <T> JavaRDD<String> inOrder(TableRows<T> all, String columns) {
    return lines(all, columns, all.table()::position, Integer.MAX_VALUE);
  }

  private static JavaRDD<String> latestRuns(JavaRDD<RunSummary> runs) {
    JavaRDD<RunSummary> latest =
        runs.filter(run -> run.purpose() == RunPurpose.PRODUCTION)
            .mapToPair(run -> new Tuple2<>(run.cluster() + "\0" + run.family(), List.of(run)))
            .reduceByKey(
                (some, more) ->
                    Stream.concat(some.stream(), more.stream())
                        .sorted(Comparator.comparing(ReportTables::byLaunch).reversed())
                        .limit(RUNS_PER_FAMILY)
                        .toList())
            .values()
            .flatMap(List::iterator);
    return lines(
        HistoryTables.runs().of(latest),
        "cluster family script stage job_id launch_ms status seconds recommendation",
        ReportTables::byLaunch,
        Integer.MAX_VALUE);
  }

  private static Position byLaunch(RunSummary run) {
    return new Position(-Objects.requireNonNullElse(run.launchMs(), 0L), run.jobId(), 0);
  }

  private static Position worstFirst(SourceEntry file) {
    return new Position(
        WORST_LAST.indexOf(file.outcome()), file.cluster() + "\0" + file.file().path(), 0);
  }

  private static <T> JavaRDD<String> lines(
      TableRows<T> all, String columns, Function<T, Position> order, int most) {
    List<String> names = List.of(columns.split(" +", -1));
    TableDefinition<T> table = all.table().select(names);
    List<String> head = List.of(JSON.valueToTree(Map.of(table.name(), names)).toString());
    return all.rows()
        .mapToPair(row -> new Tuple2<>(order.call(row), JSON.writeValueAsString(table.cells(row))))
        .repartitionAndSortWithinPartitions(new HashPartitioner(1))
        .values()
        .mapPartitions(rows -> Iterators.concat(head.iterator(), Iterators.limit(rows, most)));
  }
}
