package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.cli.options.RunSources;
import io.jobfit.core.cost.JobAccount;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A generated job has 16 tasks of 4 GB for 20 s, and a master of 1.5 GB for 44.2 s. */
class CostTest {
  private static final double GB_HOURS = (16 * 4 * 20 + 1.5 * 44.2) / 3600;
  private static final double VCORE_HOURS = (16 * 20 + 44.2) / 3600;
  private static final Offset<Double> EXACT = Offset.offset(1e-6);

  @TempDir Path temp;

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(temp, "given", ".yaml"), text.replace("|", "\n"));
  }

  private static Invocation cost(Object... args) {
    return Invocation.of(
        Stream.concat(Stream.of("cost", "--format=json"), Stream.of(args)).toArray());
  }

  private static double sum(JsonNode rows, String field) {
    return rows.findValues(field).stream().mapToDouble(JsonNode::asDouble).sum();
  }

  private Path history() throws IOException {
    return GeneratedJob.onDay(1).writeTo(temp.resolve("history"));
  }

  @Test
  void theMasterCountsAndWithoutAPriceThereAreNoDollars() throws IOException {
    JsonNode row = cost("--from", history(), "--by", "user").json().at("/rows/0");

    assertThat(row.get("key").asText()).isEqualTo("ada");
    assertThat(row.get("gb_hours").asDouble()).isCloseTo(GB_HOURS, EXACT);
    assertThat(row.get("vcore_hours").asDouble()).isCloseTo(VCORE_HOURS, EXACT);
    assertThat(row.get("avoidable_gb_hours").asDouble()).isStrictlyBetween(GB_HOURS / 2, GB_HOURS);
    assertThat(row.get("usd").isNull()).isTrue();
  }

  /** An m5.xlarge costs $0.192 an hour. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "usd_per_gb_hour: 2|usd_per_vcore_hour: 3; 2; 3",
        "nodes: 5|memory_mb: 2048|usd_per_month: 7300; 1; 0",
        "node_type: m5.xlarge|memory_mb: 12288; 0.016; 0"
      })
  void theClusterFileGivesThePrice(String cluster, double perGb, double perVcore)
      throws IOException {
    assertThat(
            cost("--from", history(), "--cluster", file(cluster))
                .json()
                .at("/rows/0/usd")
                .asDouble())
        .isCloseTo(perGb * GB_HOURS + perVcore * VCORE_HOURS, EXACT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--cluster; usd_per_month: 900; give nodes and memory_mb",
        "--cluster; usd_per_month: 900|usd_per_gb_hour: 1; Keep one",
        "--cluster; usd_per_gb_hour: $0.01; must be a number",
        "--teams; teams:|  a: {user: ada}; Did you mean users",
        "--teams; teams:|  a: {users: ada}|  b: {users: [ada]}; :3: ada already belongs to a",
        "--teams; teams:|  ../a: {users: ada}; name takes up to 60",
        "--teams; teams:|  a:; has no members"
      })
  void aFaultyFileIsRefusedWithItsCause(String option, String text, String words)
      throws IOException {
    cost("--from", history(), option, file(text)).assertRefused(1, words);
  }

  /** Day 1 is Monday, 16 June 2025. */
  @Test
  void weeksAreComparedAndTheJobThatMovedIsNamed() throws IOException {
    for (int day : List.of(1, 7, 8, 14)) {
      GeneratedJob.onDay(day).writeTo(temp);
    }
    GeneratedJob.onDay(9).with(job -> job.name = "newcomer").writeTo(temp);

    JsonNode answer = cost("--from", temp, "--by", "job", "--per", "week").json();

    assertThat(answer.get("rows"))
        .extracting(
            row ->
                row.get("period").asText() + " " + row.get("name").asText() + " " + row.get("runs"))
        .containsExactly("2025-06-16 rollup 2", "2025-06-23 rollup 2", "2025-06-23 newcomer 1");
    assertThat(answer.at("/trend/gb_hours_before").asDouble()).isCloseTo(2 * GB_HOURS, EXACT);
    assertThat(answer.at("/trend/gb_hours").asDouble()).isCloseTo(3 * GB_HOURS, EXACT);
    assertThat(answer.get("movers").findValuesAsText("name")).containsExactly("newcomer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"team", "user", "queue", "job", "engine", "cluster"})
  void everyGroupingOfANightAddsUpToItsRunsAndItsUsageTable(String by) throws IOException {
    SampleNight night = SampleNight.get();
    JsonNode rows = cost("--store", night.store(), "--by", by, "--per", "day").json().get("rows");
    double gbHours = sum(night.table("runs"), "gb_seconds") / 3600;

    assertThat(sum(rows, "gb_hours")).isCloseTo(gbHours, within(1e-5));
    assertThat(sum(rows, "usd")).isCloseTo(gbHours / 2, within(1e-5));
    for (String field : List.of("gb_hours", "usd", "avoidable_gb_hours", "failed_gb_hours")) {
      assertThat(sum(rows, field))
          .as(field)
          .isPositive()
          .isCloseTo(sum(night.table("usage"), field), EXACT);
    }
  }

  @Test
  void aJobsNameDecidesItsTeamBeforeItsUserAndItsUserBeforeItsQueue() throws IOException {
    Path teams =
        file("teams:|  q: {queues: [analytics]}|  u: {users: [maria]}|  j: {jobs: [Page-Views]}");
    JsonNode jobs =
        Invocation.of(
                "jobs",
                "root.analytics",
                "--from",
                RealData.SAMPLE,
                "--teams",
                teams,
                "--format=json")
            .json()
            .get("jobs");

    assertThat(jobs)
        .extracting(
            job ->
                job.get("name").asText() + " " + job.get("team").asText() + " " + job.get("runs"))
        .containsExactly(
            "browser-traffic 2026-03-03 q 2",
            "page-views 2026-03-03 j 2",
            "visitor-scores 2026-03-04 u 3");
  }

  @Test
  void aStoreListsItsJobsAndFindsOneByItsAlias() throws IOException {
    Path store = SampleNight.get().store();
    JsonNode found =
        Invocation.of("jobs", "privacy", "--store", store, "--format=json").json().get("jobs");

    assertThat(found.findValuesAsText("name")).containsExactly("mask-visitors 2026-03-03");
    assertThat(sum(Invocation.of("jobs", "--store", store, "--format=json").json(), "runs"))
        .isEqualTo(22);
    assertThat(Invocation.of("jobs", "no*such", "--store", store).out())
        .startsWith("No job matches");
  }

  @Test
  void aRunIsCountedOnceHoweverOftenAndUnderWhicheverClusterItWasRead() throws IOException {
    JobRun run = RunSources.of(List.of(history().toString()), null).fromFiles().get(0);
    RunSummary unnamed = InstalledEngines.ALL.summarize(run, "");
    RunSummary named =
        InstalledEngines.ALL.summarize(InstalledEngines.ALL.of(run).withCluster(run, "prod"), "");

    assertThat(JobAccount.distinctRuns(List.of(named), List.of(unnamed, named)))
        .containsExactly(named);
  }
}
