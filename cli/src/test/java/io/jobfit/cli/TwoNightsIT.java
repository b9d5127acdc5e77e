package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jobfit.store.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated history: a first night on 32 days of it with a cluster file, and a second without one,
 * after some of the advice was followed.
 */
class TwoNightsIT {
  private static final int DAYS = 32;
  private static final String MAP_MB = "mapreduce.map.memory.mb";
  private static final List<String> NIGHTLY_JOBS =
      List.of("followed", "inheritor", "stamped", "error-scan");

  @TempDir static Path temp;
  private static int runs;
  private static Invocation firstNight;
  private static JsonNode secondNight;
  private static Path first;
  private static Path second;

  private static GeneratedJob job(String name, double day) {
    GeneratedJob job = GeneratedJob.onDay(++runs);
    job.name = name;
    job.day = day;
    return job;
  }

  private static void write(GeneratedJob job) throws IOException {
    job.writeTo(temp.resolve("history"));
  }

  private static Invocation nightly(String policy, Object... more) throws Exception {
    Stream<Object> args =
        Stream.of(
            "nightly",
            "--history",
            temp.resolve("history"),
            "--store",
            temp.resolve("store"),
            "--format",
            "json",
            "--policy",
            Files.writeString(temp.resolve("policy.yaml"), policy));
    return Invocation.inNewJvm(List.of(), Stream.concat(args, Stream.of(more)).toArray());
  }

  @BeforeAll
  static void run() throws Exception {
    Consumer<GeneratedJob> huge = job -> job.mapSeconds = map -> 5000;
    write(job("ancient", -700).with(huge));
    write(job("ancient", -699.99).with(huge));
    for (int day = 1; day <= DAYS; day++) {
      for (String name : NIGHTLY_JOBS) {
        write(job(name + " 2025-07-" + (day % 28 + 1), day));
      }
      if (day <= 5) {
        write(job("stopped", day).with(huge));
      }
    }
    write(job("once", 20).with(huge));
    write(
        job("bare", 21)
            .with(
                job -> {
                  job.hasConf = false;
                  job.grantedMb = job.reduceGrantedMb = 4800;
                }));
    write(SecretJobs.copy(++runs, 22));
    write(SecretJobs.query(++runs, 23));
    firstNight =
        nightly(
            "excluded_families: [error-scan, eror-scan]\nexcluded_queues: [etl2]",
            "--strict",
            "--cluster",
            Files.writeString(temp.resolve("cluster.yaml"), "name: prod"));
    first =
        Path.of(Snapshot.open(temp.resolve("store").toString(), InstalledEngines.ALL).location());

    GeneratedJob followed = job("followed 2025-08-01", DAYS + 1);
    rows(first, "recommendations", "followed")
        .forEach(row -> followed.own(row.get("setting").asText(), row.get("recommended").asText()));
    write(followed);
    GeneratedJob inheritor = job("inheritor 2025-08-01", DAYS + 1);
    table(first, "site_defaults")
        .forEach(
            row -> inheritor.site(row.get("setting").asText(), row.get("recommended").asText()));
    write(inheritor);
    GeneratedJob stamped =
        job("stamped 2025-08-01", DAYS + 1)
            .own("jobfit.recommendation", family(first, "stamped").get("version").asText());
    stamped.mapSeconds = map -> 5;
    write(stamped);
    write(job("error-scan 2025-08-01", DAYS + 1).with(job -> job.mapSlots = 3));
    secondNight =
        nightly("excluded_families: [error-scan]\nsite_defaults_after_days: 35", "--keep-days", 365)
            .json();
    second = Path.of(secondNight.get("output").asText());
  }

  private static JsonNode table(Path night, String name) throws IOException {
    return new ObjectMapper().readTree(night.resolve(name + ".json").toFile());
  }

  private static List<JsonNode> rows(Path night, String table, String job) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    table(night, table).forEach(rows::add);
    rows.removeIf(row -> !row.get("job_name").asText().startsWith(job));
    return rows;
  }

  private static JsonNode family(Path night, String job) throws IOException {
    return rows(night, "families", job).get(0);
  }

  @Test
  void noSecretIsStoredPublishedOrPrinted() throws IOException {
    assertThat(SecretJobs.leaks(temp.resolve("history"))).hasSize(3);
    assertThat(SecretJobs.leaks(temp.resolve("store"))).isEmpty();
    assertThat(
            SecretJobs.holds(
                firstNight.out()
                    + firstNight.err()
                    + Invocation.of("inspect", temp.resolve("history"), "--format", "json")))
        .isFalse();
    assertThat(secondNight.at("/files/ingested").asInt())
        .as("a masked path is still known to the ledger")
        .isEqualTo(8);
  }

  @Test
  void anEntryThatMatchesNothingFailsAStrictRunAndTheRestIsHeeded() throws IOException {
    assertThat(firstNight.code()).isOne();
    assertThat(firstNight.err())
        .contains("\"eror-scan\", which matches no job", "\"etl2\"")
        .doesNotContain("\"error-scan\"");
    assertThat(family(first, "error-scan").get("verdict").asText()).isEqualTo("EXCLUDED");
  }

  @Test
  void allDailyFiguresShareOnePeriodAndOnlyRecurringJobsAreRanked() throws IOException {
    assertThat(table(first, "site_defaults").findValuesAsText("days")).containsOnly(DAYS + ".0");
    assertThat(family(first, "followed").get("runs_per_day").asDouble()).isEqualTo(1);
    for (Map.Entry<String, String> job :
        Map.of("once", "one_off", "ancient", "one_off", "stopped", "stopped").entrySet()) {
      JsonNode row = family(first, job.getKey());
      assertThat(row.get("recurrence").asText()).isEqualTo(job.getValue());
      assertThat(row.get("gb_hours_saved_per_day").asDouble()).isZero();
    }
    assertThat(table(first, "families").findValuesAsText("recurrence").subList(0, 3))
        .containsOnly("recurring");
    // A night of one job is 16 tasks of 20 s in 4 GB.
    double used = 16 * 20 * 4 / 3600.0;
    assertThat(family(first, "followed").get("gb_hours_saved_per_day").asDouble())
        .isBetween(used / 2, used);
    assertThat(table(first, "site_defaults").at("/0/gb_hours_held").asDouble())
        .isCloseTo(NIGHTLY_JOBS.size() * DAYS * used * 12 / 16, within(0.01));
  }

  @Test
  void aRunWithoutItsConfigurationCountsWhatItsCountersSay() throws IOException {
    assertThat(rows(first, "runs", "bare").get(0).get("task_gb_seconds").asDouble())
        .isEqualTo(16 * 20 * 4800 / 1024.0);
  }

  @Test
  void adviceThatARunHadCountsAsSavedAndNoLongerAsToBeSaved() throws IOException {
    assertThat(rows(second, "outcomes", "followed"))
        .singleElement()
        .matches(row -> row.get("state").asText().equals("confirmed"));
    assertThat(family(second, "followed").get("verdict").asText()).isEqualTo("APPLIED");
    assertThat(family(second, "followed").get("gb_hours_saved_per_day").asDouble()).isZero();
    assertThat(secondNight.get("recommendations").asLong())
        .isEqualTo(
            table(second, "families").findValuesAsText("verdict").stream()
                .filter("CHANGE"::equals)
                .count());
  }

  @Test
  void usageKeepsTheDeletedRunsAndHasTheSavingsOnTheDayOfTheirRuns() throws IOException {
    assertThat(rows(second, "usage", "ancient"))
        .isNotEmpty()
        .isEqualTo(
            rows(first, "usage", "ancient").stream()
                .map(row -> ((ObjectNode) row).put("avoidable_gb_hours", 0.0))
                .toList());
    List<JsonNode> days = rows(second, "usage", "followed");
    assertThat(days)
        .hasSize(DAYS + 1)
        .filteredOn(row -> row.get("saved_gb_hours").asDouble() != 0)
        .containsExactly(days.get(DAYS));
    assertThat(days.get(DAYS).get("saved_gb_hours").asDouble())
        .isCloseTo(
            rows(second, "outcomes", "followed").get(0).get("realised_gb_hours_in_all").asDouble(),
            within(0.001));
  }

  @Test
  void whatBothASiteDefaultAndAJobsAdviceWouldFreeIsAvoidableOnce() throws IOException {
    JsonNode day = rows(first, "usage", "followed").get(0);
    double byAdvice = family(first, "followed").get("gb_hours_saved_per_day").asDouble();

    assertThat(day.get("avoidable_gb_hours").asDouble())
        .isBetween(0.95 * byAdvice, day.get("gb_hours").asDouble() - 0.01);
    assertThat(rows(first, "usage", "error-scan").get(0).get("avoidable_gb_hours").asDouble())
        .as("an excluded job")
        .isZero();
  }

  @Test
  void lastNightsOneSlowRunIsListedWithItsCause() throws IOException {
    assertThat(table(first, "unusual_runs")).isEmpty();
    assertThat(table(second, "unusual_runs"))
        .extracting(row -> row.get("job_name").asText() + " " + row.get("cause").asText())
        .containsExactly("error-scan 2025-08-01 capacity");
  }

  @Test
  void timelinesAreOfTheRunThatTheAdviceStartsFrom() throws IOException {
    JsonNode followed = family(second, "followed");

    assertThat(table(second, "timelines"))
        .filteredOn(row -> row.get("family").equals(followed.get("family")))
        .extracting(row -> row.get("job_id"))
        .containsOnly(followed.get("baseline_job_id"));
  }

  @Test
  void theReportRanksSiteDefaultsWithJobsAndShowsTheirExceptionsFirstUnderAnyFilter()
      throws IOException {
    try (Browser browser = new Browser()) {
      browser.open(first.resolve("report.html"), "");
      assertThat(browser.texts("#advised td.name").get(0))
          .startsWith("Smaller default map containers");
      browser.type("#search", "followed");
      assertThat(browser.texts("#site-0").get(0))
          .containsSubsequence(
              "Do not apply this together", "error-scan", "Copy", MAP_MB + " was 4096");

      browser.open(second.resolve("report.html"), "");
      assertThat(browser.texts("#unusual tbody tr"))
          .singleElement()
          .asString()
          .contains("error-scan", "capacity, +60 s", "2025-07-18");
      browser.open(second.resolve("report.html"), "#outcomes?search=ancient");
      assertThat(browser.texts("#list-1 td:nth-child(2)")).containsExactly("dropped");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void aStampWithoutTheValuesSavesNothingHoweverFastTheRunWas() throws IOException {
    assertThat(rows(second, "outcomes", "stamped"))
        .isNotEmpty()
        .allMatch(
            row ->
                row.get("state").asText().equals("proposed")
                    && row.get("realised_gb_hours_in_all").isNull());
  }

  @Test
  void aSiteDefaultThatARunInheritedHasAnOutcome() throws IOException {
    double freedGb = 0;
    for (JsonNode line : table(first, "site_defaults")) {
      if (line.get("setting").asText().endsWith("memory.mb")) {
        freedGb +=
            (line.get("setting").asText().equals(MAP_MB) ? 12 : 4)
                * (4096 - line.get("recommended").asDouble())
                / 1024;
      }
    }
    List<JsonNode> counted =
        rows(second, "outcomes", "inheritor").stream()
            .filter(row -> row.get("runs").asInt() > 0)
            .toList();
    assertThat(counted).hasSize(1);
    assertThat(counted.get(0).get("version").asText()).startsWith("site-");
    assertThat(counted.get(0).get("state").asText()).isEqualTo("confirmed");
    assertThat(counted.get(0).get("realised_gb_seconds_saved").asDouble())
        .isCloseTo(freedGb * 20, within(freedGb));
  }

  @Test
  void aSiteDefaultWaitsForAsLongAHistoryAsThePolicyAsks() throws IOException {
    assertThat(table(first, "site_withheld")).isEmpty();
    assertThat(table(second, "site_defaults")).isEmpty();
    assertThat(table(second, "site_withheld").findValuesAsText("policy_line"))
        .containsOnly("site_defaults_after_days: " + (DAYS + 1));
  }

  @Test
  void aNightWithoutTheClusterFileStoresNoRunAgainAndSaysWhatItDeleted() throws IOException {
    assertThat(secondNight.get("runs_deleted").asInt()).isEqualTo(2);
    assertThat(table(second, "runs").findValuesAsText("cluster"))
        .hasSize(runs - 2)
        .containsOnly("prod");
  }

  @Test
  void hiveAdviceIsPublishedWithItsRestoringBlock() throws IOException {
    JsonNode paste = rows(first, "paste", "select").get(0);
    assertThat(first.resolve(paste.get("restore_file").asText()))
        .content()
        .contains("SET " + MAP_MB + "=4096;", "SET jobfit.recommendation=;");
    assertThat(first.resolve(paste.get("file").asText()))
        .content()
        .startsWith("-- jobfit advice")
        .contains(MAP_MB + " was 4096.")
        .doesNotContain("=4096;")
        .doesNotContainPattern("(?m)^--.*[;'\"$]");
  }
}
