package io.jobfit.publish.report;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.JobLabel;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunSummary;
import io.jobfit.publish.PublishStep;
import io.jobfit.publish.format.Tasks;
import io.jobfit.publish.table.AdviceTables;
import io.jobfit.publish.table.CostTables;
import io.jobfit.publish.table.HistoryTables;
import io.jobfit.store.HistoryScans;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Position;
import io.jobfit.store.export.TableRows;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * What the report is made from. Runs, files and each job's days grow without bound, so it takes
 * only some of them.
 *
 * @param published the tables beside it
 * @param files the {@link #worstFiles}
 */
public record ReportTables(
    List<TableRows<?>> published,
    JavaRDD<Recommendation> advice,
    JavaRDD<FamilyRuns> runs,
    JavaRDD<FamilySummary> families,
    JavaRDD<DailyUsage> usage,
    JavaRDD<SourceEntry> files,
    Accounts accounts) {
  private static final int MOST_FILES = 5000;
  private static final long MOST_DAYS_OF_JOBS = 300_000;
  private static final List<Outcome> WORST_LAST =
      List.of(Outcome.INGESTED, Outcome.SKIPPED, Outcome.FAILED);

  /** Those that differ from the published table of their name. */
  private static final Set<String> ADAPTED = Set.of("families", "usage");

  /**
   * The files that the report lists: failed ones, then skipped ones, then the others, each by path.
   */
  public static JavaRDD<SourceEntry> worstFiles(
      JavaRDD<HistoryScans.FileKey> all, HistoryScans store) {
    List<HistoryKey> worst =
        all
            .takeOrdered(
                MOST_FILES,
                (Comparator<HistoryScans.FileKey> & Serializable)
                    (a, b) ->
                        worstFirst(a.outcome(), a.key().cluster(), a.key().key())
                            .compareTo(worstFirst(b.outcome(), b.key().cluster(), b.key().key())))
            .stream()
            .map(HistoryScans.FileKey::key)
            .toList();
    return store.flatMap(
        JavaSparkContext.fromSparkContext(all.context()).parallelize(List.of(worst), 1),
        (keys, access) -> access.files(keys));
  }

  /**
   * The first day from which each job's own usage fits in the page. Its team's, user's and queue's
   * always does.
   */
  LocalDate firstDayOfJobs() {
    NavigableMap<LocalDate, Long> rows =
        new TreeMap<>(PublishStep.tally(usage.map(DailyUsage::day)));
    LocalDate first = LocalDate.EPOCH;
    long taken = 0;
    for (Map.Entry<LocalDate, Long> day : rows.descendingMap().entrySet()) {
      if (taken > 0 && taken + day.getValue() > MOST_DAYS_OF_JOBS) {
        break;
      }
      taken += day.getValue();
      first = day.getKey();
    }
    return first;
  }

  /** No row passes through the driver. */
  JavaRDD<ReportLine> lines(LocalDate firstDayOfJobs) {
    TableRows<Recommendation> answers =
        AdviceTables.families(accounts).text("settings", ReportTables::settings).of(advice);

    Teams teams = accounts.teams();

    List<JavaRDD<ReportLine>> sections =
        new ArrayList<>(
            List.of(
                section("families").lines(answers),
                section("answers").lines(answers),
                section("spend")
                    .lines(CostTables.usage(accounts).of(overJobs(usage, accounts.teams()))),
                section("usage")
                    .lines(
                        CostTables.usage(accounts)
                            .of(usage.filter(day -> !day.day().isBefore(firstDayOfJobs)))),
                section("stages").lines(stages().of(families)),
                section("run_ids").lines(runIds(teams).of(runs)),
                section("runs")
                    .lines(
                        HistoryTables.runs()
                            .text("team", run -> teams.teamOf(JobLabel.of(run)))
                            .of(runs.flatMap(family -> family.latest().iterator())),
                        ReportTables::byLaunch),
                section("files")
                    .lines(
                        HistoryTables.files().of(files),
                        file -> worstFirst(file.outcome(), file.cluster(), file.file().path()))));
    for (TableRows<?> table : published) {
      ReportSection.named(table.table().name())
          .filter(section -> !ADAPTED.contains(section.table()))
          .ifPresent(section -> sections.add(section.lines(table)));
    }
    return Tasks.union(sections);
  }

  /** Each job's team, by {@link ReportLine#job}. */
  JavaPairRDD<String, String> owners() {
    Teams teams = accounts.teams();
    return advice.mapToPair(
        one -> new Tuple2<>(one.cluster() + "/" + one.unitKey(), teams.teamOf(JobLabel.of(one))));
  }

  private static ReportSection section(String table) {
    return ReportSection.named(table).orElseThrow();
  }

  /** JVM options can be very long, and the job's page has them whole. */
  private static String settings(Recommendation advice) {
    return advice.changes().stream()
        .map(change -> change.setting() + "=" + change.recommended().replaceFirst(" .{20,}", " …"))
        .collect(Collectors.joining("\n"));
  }

  private static JavaRDD<DailyUsage> overJobs(JavaRDD<DailyUsage> usage, Teams teams) {
    return usage
        .keyBy(
            day ->
                String.join(
                    "\0",
                    day.day().toString(),
                    day.cluster(),
                    day.executionEngine(),
                    teams.teamOf(day.job()),
                    day.job().user(),
                    day.job().queue()))
        .reduceByKey(DailyUsage::plus)
        .values();
  }

  private static TableDefinition<FamilySummary> stages() {
    return new TableDefinition<FamilySummary>(
            "stages", "family", row -> Cells.position(0, row.key()))
        .text("cluster", row -> row.latest().cluster())
        .text("family", row -> row.latest().family())
        .text("script", row -> row.latest().script())
        .text("stage", row -> row.latest().stage())
        .whole("successes", FamilySummary::successes)
        .whole("with_conf", FamilySummary::withConf);
  }

  private static TableDefinition<FamilyRuns> runIds(Teams teams) {
    return new TableDefinition<FamilyRuns>(
            "run_ids",
            "family",
            row ->
                Cells.position(0, row.first().family(), row.first().cluster(), row.first().jobId()))
        .text("cluster", row -> row.first().cluster())
        .text("family", row -> row.first().family())
        .text("script", row -> row.first().script())
        .text("ids", FamilyRuns::ids)
        .text("team", row -> teams.teamOf(JobLabel.of(row.first())));
  }

  private static Position byLaunch(RunSummary run) {
    return new Position((double) -run.startMs(), run.jobId(), 0);
  }

  private static Position worstFirst(Outcome outcome, String cluster, String path) {
    return new Position(WORST_LAST.indexOf(outcome), cluster + "\0" + path, 0);
  }
}
