package io.jobfit.testbed.spark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.jobfit.contract.SparkKeys;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Runs applications as they are set, through the wrapper after a night, and as rules of thumb would
 * set them. The next night judges the advice.
 */
public final class SparkTrials {
  private static final String ROW = "%-20s %-7s %8s %8s %10s %7s  %-10s %s%n";

  private final Path out;
  private final PrintStream report;

  public SparkTrials(Path out, PrintStream report) {
    this.out = out;
    this.report = report;
  }

  /** Returns whether every advised run finished, with the rows that the application gave before. */
  public boolean run(Path sparkHome, double scale, List<SparkApplication> applications)
      throws IOException, InterruptedException {
    Map<SparkApplication, SparkOnYarn.Submitted> asSet = new LinkedHashMap<>();
    Map<SparkApplication, SparkOnYarn.Submitted> advised = new LinkedHashMap<>();
    Map<SparkApplication, SparkOnYarn.Submitted> byRules = new LinkedHashMap<>();
    Map<SparkApplication, JsonNode> advice = new LinkedHashMap<>();
    Map<SparkApplication, JsonNode> rules = new LinkedHashMap<>();
    JsonNode outcomes;
    try (SparkOnYarn spark = new SparkOnYarn(sparkHome, out, scale)) {
      for (SparkApplication application : applications) {
        asSet.put(application, spark.submit(application, List.of()));
      }
      night(spark);
      for (SparkApplication application : applications) {
        advice.put(application, tune(application, "search"));
        rules.put(application, tune(application, "rules"));
      }
      for (SparkApplication application : applications) {
        if (!Objects.requireNonNull(advice.get(application)).path("changes").isEmpty()) {
          advised.put(application, spark.submitThroughWrapper(application));
        }
      }
      outcomes = new ObjectMapper().readTree(night(spark).resolve("outcomes.json").toFile());
      for (SparkApplication application : applications) {
        List<String> options = options(Objects.requireNonNull(rules.get(application)));
        // The rules have no answer of their own for an application that fails.
        if (!options.isEmpty() && Objects.requireNonNull(asSet.get(application)).result() != null) {
          byRules.put(application, spark.submit(application, options));
        }
      }
    }
    JsonNode runs =
        JobfitProgram.ask(Map.of(), "inspect", List.of(out.resolve("history").toString()))
            .path("runs");
    report.printf(
        ROW, "application", "advice", "seconds", "GB-s", "predicted", "saved", "state", "settings");
    boolean same = true;
    for (SparkApplication application : applications) {
      SparkOnYarn.Submitted before = Objects.requireNonNull(asSet.get(application));
      JsonNode plain = find(runs, "job_id", before.id());
      row(
          application,
          "none",
          plain,
          plain,
          MissingNode.getInstance(),
          before.result() == null ? "failed" : "");
      SparkOnYarn.Submitted after = advised.get(application);
      if (after != null) {
        row(
            application,
            "search",
            plain,
            find(runs, "job_id", after.id()),
            Objects.requireNonNull(advice.get(application)),
            find(outcomes, "job_name", application.title()).path("state").asText());
        same &=
            after.result() != null
                && (before.result() == null || before.result().equals(after.result()));
      }
      SparkOnYarn.Submitted ruled = byRules.get(application);
      if (ruled != null) {
        row(
            application,
            "rules",
            plain,
            find(runs, "job_id", ruled.id()),
            Objects.requireNonNull(rules.get(application)),
            ruled.result() == null ? "failed" : "");
      }
    }
    report.println(
        same
            ? "Every advised run gave the same rows."
            : "AN ADVISED RUN FAILED, OR GAVE OTHER ROWS.");
    return same;
  }

  private Path night(SparkOnYarn spark) throws IOException, InterruptedException {
    return Path.of(
        JobfitProgram.ask(
                Map.of(),
                "nightly",
                List.of(
                    "--history=" + out.resolve("history"),
                    "--store=" + out.resolve("store"),
                    "--out=" + spark.published(),
                    "--cluster=" + out.resolve("cluster.yaml")))
            .path("output")
            .asText());
  }

  private JsonNode tune(SparkApplication application, String optimizer)
      throws IOException, InterruptedException {
    return JobfitProgram.ask(
        Map.of(),
        "tune",
        List.of(
            "--job=" + application.title(),
            "--from=" + out.resolve("published"),
            "--optimizer=" + optimizer));
  }

  private static List<String> options(JsonNode advice) {
    List<String> options = new ArrayList<>();
    for (JsonNode change : advice.path("changes")) {
      String key = change.path("setting").asText();
      options.add(
          SparkKeys.OPTIONS.getOrDefault(key, "--conf=" + key)
              + "="
              + change.path("recommended").asText());
    }
    return options;
  }

  private static JsonNode find(JsonNode rows, String field, String start) {
    for (JsonNode row : rows) {
      if (row.path(field).asText().startsWith(start)) {
        return row;
      }
    }
    return MissingNode.getInstance();
  }

  private void row(
      SparkApplication application,
      String method,
      JsonNode before,
      JsonNode run,
      JsonNode advice,
      String state) {
    report.printf(
        ROW,
        application.title(),
        method,
        rounded(run.path("seconds")),
        rounded(run.path("gb_seconds")),
        saving(advice.path("gb_seconds_before"), advice.path("gb_seconds_after")),
        saving(before.path("gb_seconds"), run.path("gb_seconds")),
        state,
        advice.path("settings"));
  }

  private static String rounded(JsonNode number) {
    return String.format(Locale.ROOT, "%.1f", number.asDouble());
  }

  private static String saving(JsonNode before, JsonNode after) {
    return after.isNumber()
        ? Math.round(100 * (1 - after.asDouble() / before.asDouble())) + "%"
        : "";
  }
}
