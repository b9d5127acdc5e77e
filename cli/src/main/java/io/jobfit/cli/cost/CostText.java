package io.jobfit.cli.cost;

import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.cost.CostReport;
import io.jobfit.core.cost.Spend;
import io.jobfit.core.cost.Usage;
import io.jobfit.core.text.Quantity;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of {@code cost}, for programs and for people. */
record CostText(
    CostReport.Dimension by,
    List<CostReport.Line> lines,
    CostReport.@Nullable Trend trend,
    List<String> advice) {
  Json json() {
    return new Json()
        .with("rows", addTo(columns()))
        .with(
            "trend",
            trend == null
                ? null
                : compared(
                    new Json()
                        .with("days", trend.days())
                        .with("last_day", trend.lastDay().toString()),
                    trend.before(),
                    trend.now()))
        .with(
            "movers",
            trend == null
                ? List.of()
                : trend.movers().stream()
                    .map(
                        one ->
                            compared(
                                new Json().with("key", one.key()).with("name", one.name()),
                                one.before(),
                                one.now()))
                    .toList())
        .with("notes", notes());
  }

  Rows csv() {
    Rows rows = columns();
    addTo(rows);
    return rows;
  }

  private static Rows columns() {
    return new Rows(
        "period",
        "key",
        "gb_hours",
        "vcore_hours",
        "usd",
        "avoidable_gb_hours",
        "saved_gb_hours",
        "avoidable_usd",
        "saved_usd",
        "failed_gb_hours",
        "unpriced_gb_hours",
        "runs",
        "unmeasured_runs",
        "name");
  }

  private List<Json> addTo(Rows rows) {
    List<Json> added = new ArrayList<>();
    for (CostReport.Line line : lines) {
      Spend spend = line.spend();
      Usage used = spend.usage();
      added.add(
          rows.addAsJson(
              line.period(),
              line.key(),
              used.gbHours(),
              used.vcoreHours(),
              spend.usd(),
              used.avoidableGbHours(),
              used.savedGbHours(),
              spend.avoidableUsd(),
              spend.savedUsd(),
              used.failedGbHours(),
              spend.unpricedGbHours(),
              used.runs(),
              used.unmeasuredRuns(),
              line.name()));
    }
    return added;
  }

  private static Json compared(Json json, Spend before, Spend now) {
    return json.with("gb_hours_before", before.usage().gbHours())
        .with("gb_hours", now.usage().gbHours())
        .with("usd_before", before.usd())
        .with("usd", now.usd());
  }

  private Spend total() {
    return lines.stream().map(CostReport.Line::spend).reduce(Spend.NONE, Spend::plus);
  }

  private List<String> notes() {
    long unmeasured = total().usage().unmeasuredRuns();
    List<String> notes = new ArrayList<>(advice);
    if (unmeasured > 0) {
      notes.add(
          "The memory of %s is left out, for want of a configuration."
              .formatted(Text.count(unmeasured, "run", "runs")));
    }
    return notes;
  }

  void print(PrintWriter out) {
    Spend total = total();
    boolean dated = lines.get(0).period() != null;
    boolean priced = total.usd() != null;
    Rows rows =
        new Rows(
            dated ? "period" : "",
            Text.lower(by),
            "runs",
            "GB-hours",
            "vcore-hours",
            priced ? "cost" : "",
            "failed",
            "avoidable",
            "saved");
    lines.forEach(
        line ->
            add(
                rows,
                line.period(),
                line.name().equals(line.key()) ? line.key() : line.name() + " [" + line.key() + "]",
                line.spend()));
    add(rows, null, "all", total);
    rows.printTable(out);
    out.println();
    out.println("Failed, avoidable and saved are in GB-hours.");
    if (trend != null) {
      out.printf(
          "In the %s to %s: %s, after %s in as many before.%n",
          Text.count(trend.days(), "day", "days"),
          trend.lastDay(),
          amount(trend.now()),
          amount(trend.before()));
      trend
          .movers()
          .forEach(
              one ->
                  out.println(
                      Text.plain(
                          "  %s: %s -> %s"
                              .formatted(one.name(), amount(one.before()), amount(one.now())))));
    }
    notes().forEach(note -> out.println(Text.plain(note)));
  }

  private static void add(Rows rows, @Nullable String period, String name, Spend spend) {
    Usage used = spend.usage();
    Double usd = spend.usd();
    rows.add(
        period,
        name,
        used.runs(),
        used.gbHours(),
        used.vcoreHours(),
        usd == null ? null : Quantity.usd(usd),
        used.failedGbHours(),
        used.avoidableGbHours(),
        used.savedGbHours());
  }

  private static String amount(Spend spend) {
    Double usd = spend.usd();
    return Text.number(spend.usage().gbHours())
        + " GB-hours"
        + (usd == null ? "" : " (" + Quantity.usd(usd) + ")");
  }
}
