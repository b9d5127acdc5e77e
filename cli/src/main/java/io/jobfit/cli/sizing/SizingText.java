package io.jobfit.cli.sizing;

import io.jobfit.cli.output.AdviceJson;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.Candidate.JobPlan;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.core.text.Quantity;
import java.io.PrintWriter;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sizing query's answer, for programs and for people. */
record SizingText(SizingResult answer) {
  private static final int MOST_ROWS = 25;

  Json json() {
    return new Json()
        .with("summary", answer.summary())
        .with("best", json(answer.best()))
        .with("nearest_miss", json(answer.nearestMiss()))
        .with("today", json(answer.today()))
        .with("frontier", answer.frontier().stream().map(this::json).toList())
        .with("candidates", answer.candidates().stream().map(this::json).toList())
        .with("clusters_allowed", answer.space())
        .with("notes", answer.notes());
  }

  private @Nullable Json json(@Nullable Candidate one) {
    if (one == null) {
      return null;
    }
    Json json = columns().addAsJson(cells(one)).with("assumed", one.assumed());
    return one.jobs().isEmpty()
        ? json
        : json.with("jobs", one.jobs().stream().map(SizingText::plan).toList());
  }

  private static Json plan(JobPlan job) {
    return new Json()
        .with("job", job.job())
        .with("seconds", job.seconds())
        .with("settings", AdviceJson.settings(job.changes()))
        .with("risk", job.risk().isEmpty() ? null : job.risk());
  }

  Rows csv() {
    Rows rows = columns();
    answer.candidates().forEach(one -> rows.add(cells(one)));
    return rows;
  }

  private static Rows columns() {
    return new Rows(
        "node_type",
        "nodes",
        "seconds",
        "usd",
        "seconds_low",
        "seconds_high",
        "usd_high",
        "start_hour_utc",
        "fits",
        "at_least",
        "evidence",
        "usd_per_month",
        "tightest_job",
        "job_overrun");
  }

  private @Nullable Object[] cells(Candidate one) {
    Candidate.JobLimit limit = one.tightest();
    return new @Nullable Object[] {
      one.nodeType(),
      one.nodes(),
      one.seconds(),
      one.usd(),
      one.secondsLow(),
      one.secondsHigh(),
      one.usdHigh(),
      one.startHour(),
      answer.goal().fits(one),
      one.atLeast(),
      one.evidence().label(),
      answer.usdPerMonth(one),
      limit == null ? null : limit.job(),
      limit == null ? null : one.jobOverrun()
    };
  }

  void print(PrintWriter out) {
    out.println(Text.plain(answer.summary()));
    out.println();
    Candidate chosen = answer.best() != null ? answer.best() : answer.nearestMiss();
    boolean all = answer.goal().minimize() == null && answer.candidates().size() <= MOST_ROWS;
    List<Candidate> frontier = answer.frontier();
    List<Candidate> shown = all ? answer.candidates() : thinned(frontier);
    Rows rows = new Rows("", "cluster", "time", "80% from", "to", "cost", "a month", "evidence");
    add(rows, "today", answer.today());
    add(rows, answer.best() != null ? "best" : "nearest miss", chosen);
    shown.stream()
        .filter(one -> !one.isOn(chosen))
        .forEach(one -> add(rows, all ? "" : "frontier", one));
    rows.printTable(out);
    if (!all) {
      out.printf(
          "%nEstimated %s of %s. The frontier has %s; --format csv gives all.%n",
          Text.number(answer.candidates().size()),
          Text.count(answer.space(), "cluster", "clusters"),
          Text.number(frontier.size()));
    }
    Candidate detailed =
        chosen == null && answer.candidates().size() == 1 ? answer.candidates().get(0) : chosen;
    if (detailed != null) {
      printSettings(detailed, out);
    }
    out.println();
    List<Candidate> explained = detailed == null ? shown : List.of(detailed);
    explained.stream()
        .flatMap(one -> one.assumed().stream().map(what -> one.nodeType() + ": " + what))
        .distinct()
        .forEach(note -> out.println(Text.plain(note)));
    answer.notes().forEach(note -> out.println(Text.plain(note)));
  }

  private static List<Candidate> thinned(List<Candidate> all) {
    int size = Math.min(all.size(), MOST_ROWS / 2);
    return IntStream.range(0, size)
        .mapToObj(i -> all.get(i * (all.size() - 1) / Math.max(1, size - 1)))
        .toList();
  }

  private void add(Rows rows, String role, @Nullable Candidate one) {
    if (one != null) {
      Double start = one.startHour();
      String from =
          start == null
              ? ""
              : " from " + LocalTime.ofSecondOfDay(Math.round(start * 3600)) + " UTC";
      rows.add(
          role,
          one.describe(),
          (one.atLeast() ? "over " : "") + Quantity.seconds(one.seconds()),
          Quantity.seconds(one.secondsLow()),
          Quantity.seconds(one.secondsHigh()),
          one.usd() == null ? null : Quantity.usd(one.usd()) + from,
          Optional.ofNullable(answer.usdPerMonth(one)).map(Quantity::usd).orElse(null),
          one.evidence().label());
    }
  }

  private static void printSettings(Candidate cluster, PrintWriter out) {
    for (JobPlan job : cluster.jobs()) {
      if (!job.changes().isEmpty() || !job.risk().isEmpty()) {
        out.printf(
            "%n%s, %s on %s:%n",
            Text.plain(job.job()), Quantity.seconds(job.seconds()), cluster.describe());
        for (Change change : job.changes()) {
          out.println(Text.plain("  " + change.setting() + "=" + change.recommended()));
        }
        if (!job.risk().isEmpty()) {
          out.println("  Risk: " + job.risk());
        }
      }
    }
  }
}
