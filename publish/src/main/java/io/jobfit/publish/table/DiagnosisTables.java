package io.jobfit.publish.table;

import static io.jobfit.store.export.Cells.lower;
import static io.jobfit.store.export.Cells.rounded;

import io.jobfit.core.cost.Accounts;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.findings.TimelineBar;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.Part;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Position;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns of {@code findings}, {@code phases} and {@code timelines}. */
public final class DiagnosisTables {
  private DiagnosisTables() {}

  public static TableDefinition<Part<Diagnosis>> findings(Accounts accounts) {
    return ofFamily(
            new TableDefinition<Part<Diagnosis>>(
                "findings",
                "fault of a family, costliest first",
                row ->
                    position(
                        Objects.requireNonNullElse(perDay(row), 0.0)
                            * accounts.weight(row.whole().cluster()),
                        row)))
        .text("stage", row -> row.whole().stage())
        .describe("the family's name within its script")
        .text("job_name", row -> row.whole().jobName())
        .text("user", row -> row.whole().user())
        .text("queue", row -> row.whole().queue())
        .text("job_id", row -> row.whole().jobId())
        .describe("its latest typical successful run, or its latest if none succeeded")
        .text("finding", row -> lower(finding(row).kind()))
        .describe("[the kind](advice.md#findings)")
        .text("side", row -> finding(row).side())
        .describe("`map`, `reduce` or `stage N`, if it concerns one")
        .text("mend", row -> lower(finding(row).fixType()))
        .describe("what to fix: `setting`, `code`, `data`, `cluster` or `unknown`")
        .real(
            "seconds",
            row -> Optional.ofNullable(finding(row).seconds()).map(Cells::rounded).orElse(null))
        .real(
            "gb_seconds",
            row -> Optional.ofNullable(finding(row).gbSeconds()).map(Cells::rounded).orElse(null))
        .real("gb_hours_per_day", DiagnosisTables::perDay)
        .describe(3, "the cost to one run, and to a day's runs")
        .text("detail", row -> finding(row).detail())
        .text("remedy", row -> finding(row).remedy())
        .describe(2, "what was seen, and what to do")
        .real(
            "usd_per_day",
            row -> Cells.fine(accounts.usd(row.whole().cluster(), exactlyPerDay(row))))
        .describe("the daily cost, if the cluster has a price");
  }

  public static TableDefinition<UnusualRun> unusualRuns(Accounts accounts) {
    return new TableDefinition<UnusualRun>(
            "unusual_runs",
            "[unusual run](questions.md#why-a-run-was-slow) of a cluster's last 24 hours, the most"
                + " delayed first",
            row -> new Position(row.causeSeconds(), row.cluster() + "\0" + row.jobId(), 0))
        .text("cluster", UnusualRun::cluster)
        .text("family", row -> row.job().family())
        .text("script", row -> Cells.script(row.job().unitKey(), row.job().family()))
        .text("job_name", row -> row.job().name())
        .text("user", row -> row.job().user())
        .text("queue", row -> row.job().queue())
        .text("job_id", UnusualRun::jobId)
        .whole("launch_ms", UnusualRun::startMs)
        .real("seconds", UnusualRun::seconds)
        .real("queue_seconds", UnusualRun::queueSeconds)
        .text("usual_job_id", UnusualRun::usualJobId)
        .real("usual_seconds", UnusualRun::usualSeconds)
        .describe(6, "the run, and its family's usual one")
        .text("cause", UnusualRun::cause)
        .real("cause_seconds", row -> rounded(row.causeSeconds()))
        .text("detail", UnusualRun::detail)
        .describe(3, "the cause of `diff` that added most, or `queue`")
        .text("team", row -> accounts.teams().teamOf(row.job()));
  }

  public static TableDefinition<Part<Diagnosis>> phases() {
    return ofFamily(
            new TableDefinition<Part<Diagnosis>>(
                "phases",
                "part of the time of a family's latest run, by cluster and family",
                row -> position(0, row)))
        .text("of", row -> phase(row).whole())
        .text("part", row -> phase(row).name())
        .real("seconds", row -> rounded(phase(row).seconds()))
        .real("share", row -> rounded(phase(row).share()))
        .describe(
            4,
            "the job, its mean map, reducer or Spark task; one part, as in `explain`; its time and"
                + " share");
  }

  public static TableDefinition<Part<Diagnosis>> timelines() {
    return ofFamily(
            new TableDefinition<Part<Diagnosis>>(
                "timelines",
                "sampled task of a family's baseline, by cluster and family: 20 a side, evenly by"
                    + " start, and the last to end. For Spark, its 40 longest stages",
                row -> position(0, row)))
        .text("when", row -> bar(row).advised() ? "after" : "before")
        .describe("`before`, as it ran, or `after`, as predicted with the advice")
        .text("side", row -> bar(row).side())
        .whole("task", row -> bar(row).task())
        .real("start_seconds", row -> Math.rint(bar(row).start() * 10) / 10)
        .real("finish_seconds", row -> Math.rint(bar(row).finish() * 10) / 10)
        .describe(3, "its number, and its times from the job's launch")
        .text("job_id", row -> row.whole().timelineJobId())
        .describe("the run that the advice starts from, if it is still stored");
  }

  private static TableDefinition<Part<Diagnosis>> ofFamily(TableDefinition<Part<Diagnosis>> table) {
    return table
        .text("cluster", row -> row.whole().cluster())
        .text("family", row -> row.whole().family())
        .text("script", row -> Cells.script(row.whole().unitKey(), row.whole().family()));
  }

  private static Position position(double gain, Part<Diagnosis> row) {
    return new Position(gain, row.whole().cluster() + "\0" + row.whole().family(), row.number());
  }

  private static @Nullable Double perDay(Part<Diagnosis> row) {
    return Optional.ofNullable(exactlyPerDay(row)).map(Cells::rounded).orElse(null);
  }

  private static @Nullable Double exactlyPerDay(Part<Diagnosis> row) {
    Double gbSeconds = finding(row).gbSeconds();
    double runs = row.whole().runsPerDay();
    return gbSeconds == null || Double.isNaN(runs) ? null : gbSeconds * runs / 3600;
  }

  private static Finding finding(Part<Diagnosis> row) {
    return row.whole().findings().get(row.number());
  }

  private static PhaseTime phase(Part<Diagnosis> row) {
    return row.whole().phases().get(row.number());
  }

  private static TimelineBar bar(Part<Diagnosis> row) {
    return row.whole().timeline().get(row.number());
  }
}
