package io.jobfit.publish.table;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.Candidate.JobPlan;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of {@code sizing}, {@code sizing_candidates} and {@code sizing_settings}. */
public final class SizingTables {
  private SizingTables() {}

  /** A cluster of an answer. Its role is today, best, nearest miss, frontier or candidate. */
  public record Option(
      String query,
      int number,
      String role,
      boolean fits,
      boolean onFrontier,
      Candidate cluster,
      @Nullable Double usdPerMonth) {}

  /** One change to one job, or the job alone if it needs none. */
  public record Line(
      Option option, int number, JobPlan job, Recommendation.@Nullable Change change) {}

  public static TableDefinition<SizingResult> answers() {
    return new TableDefinition<SizingResult>(
            "sizing",
            "query of the latest `--queries`, by query",
            row -> Cells.position(0, row.query()))
        .text("query", SizingResult::query)
        .describe("its file's path under `--queries`, without the ending")
        .text(
            "minimize",
            row -> row.goal().minimize() == null ? null : Cells.lower(row.goal().minimize()))
        .real("deadline_seconds", row -> row.goal().deadlineSeconds())
        .text("deadline_by", row -> row.goal().byUpperEnd() ? "upper end" : "estimate")
        .real("budget_usd", row -> row.goal().budgetUsd())
        .describe(4, "its goal. A deadline is judged by the `upper end` or the `estimate`")
        .text("node_type", row -> row.best() == null ? null : row.best().nodeType())
        .whole("nodes", row -> row.best() == null ? null : row.best().nodes())
        .real("seconds", row -> row.best() == null ? null : Cells.rounded(row.best().seconds()))
        .real("usd", row -> row.best() == null ? null : row.best().usd())
        .describe(4, "the best cluster, if any")
        .whole("clusters_allowed", SizingResult::space)
        .whole("clusters_estimated", row -> row.candidates().size())
        .text("summary", SizingResult::summary)
        .text("notes", row -> String.join(" ", row.notes()))
        .real("usd_per_month", row -> row.usdPerMonth(row.best()))
        .describe(5, "as in [the answer](sizing.md#the-answer)");
  }

  public static TableDefinition<String> problems() {
    return new TableDefinition<String>(
            "sizing_problems", "faulty query, up to 20", row -> Cells.position(0, row))
        .text("problem", row -> row)
        .describe("its file, and what is wrong");
  }

  public static Iterator<Option> options(SizingResult answer) {
    Set<Candidate> frontier = new HashSet<>(answer.frontier());
    List<Option> options = new ArrayList<>();
    Candidate today = answer.today();
    if (today != null) {
      options.add(
          new Option(
              answer.query(),
              0,
              "today",
              answer.goal().fits(today),
              false,
              today,
              answer.usdPerMonth(today)));
    }
    for (Candidate one : answer.candidates()) {
      String other = one.isOn(answer.nearestMiss()) ? "nearest miss" : "candidate";
      options.add(
          new Option(
              answer.query(),
              options.size(),
              one.isOn(answer.best()) ? "best" : other,
              answer.goal().fits(one),
              frontier.contains(one),
              one,
              answer.usdPerMonth(one)));
    }
    return options.iterator();
  }

  public static TableDefinition<Option> candidates() {
    return new TableDefinition<Option>(
            "sizing_candidates",
            "cluster of an answer, by query",
            row -> Cells.position(row.number(), row.query()))
        .text("query", Option::query)
        .text("role", Option::role)
        .describe("`today`, `best`, `nearest miss` or `candidate`")
        .text("node_type", row -> row.cluster().nodeType())
        .whole("nodes", row -> row.cluster().nodes())
        .real("seconds", row -> Cells.rounded(row.cluster().seconds()))
        .real("seconds_low", row -> Cells.rounded(row.cluster().secondsLow()))
        .real("seconds_high", row -> Cells.rounded(row.cluster().secondsHigh()))
        .real("usd", row -> row.cluster().usd())
        .real("usd_high", row -> row.cluster().usdHigh())
        .real("start_hour_utc", row -> row.cluster().startHour())
        .whole("fits", row -> row.fits() ? 1 : 0)
        .whole("on_frontier", row -> row.onFrontier() ? 1 : 0)
        .whole("at_least", row -> row.cluster().atLeast() ? 1 : 0)
        .text("evidence", row -> row.cluster().evidence().label())
        .text(
            "assumed",
            row ->
                row.cluster().assumed().isEmpty()
                    ? null
                    : String.join(" ", row.cluster().assumed()))
        .real("usd_per_month", Option::usdPerMonth)
        .text(
            "tightest_job",
            row ->
                Optional.ofNullable(row.cluster().tightest())
                    .map(Candidate.JobLimit::job)
                    .orElse(null))
        .real(
            "job_overrun",
            row -> row.cluster().tightest() == null ? null : row.cluster().jobOverrun())
        .describe(16, "as in [the answer](sizing.md#the-answer), with 1 for true and 0 for false");
  }

  public static Iterator<Line> lines(Option option) {
    List<Line> lines = new ArrayList<>();
    for (JobPlan job : option.cluster().jobs()) {
      job.changes().forEach(change -> lines.add(new Line(option, lines.size(), job, change)));
      if (job.changes().isEmpty()) {
        lines.add(new Line(option, lines.size(), job, null));
      }
    }
    return lines.iterator();
  }

  public static TableDefinition<Line> settings() {
    return new TableDefinition<Line>(
            "sizing_settings",
            "change to a job on such a cluster, by query. A job that needs none has one row without"
                + " a setting",
            row ->
                new TableDefinition.Position(
                    0, row.option().query(), ((long) row.option().number() << 32) + row.number()))
        .text("query", row -> row.option().query())
        .text("role", row -> row.option().role())
        .text("node_type", row -> row.option().cluster().nodeType())
        .whole("nodes", row -> row.option().cluster().nodes())
        .describe(2, "the cluster")
        .text("job", row -> row.job().job())
        .real("job_seconds", row -> Cells.rounded(row.job().seconds()))
        .describe(2, "a job of the workload, and its time there alone")
        .text("setting", row -> row.change() == null ? null : row.change().setting())
        .text("current", row -> row.change() == null ? null : row.change().current())
        .text("recommended", row -> row.change() == null ? null : row.change().recommended())
        .text("reason", row -> row.change() == null ? null : row.change().reason())
        .text("risk", row -> row.job().risk().isEmpty() ? null : row.job().risk());
  }
}
