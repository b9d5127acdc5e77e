package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Two generated jobs an hour apart, whose 12 maps of 4 GB run in three waves on two nodes of 10 GB.
 */
class CapacityTest {
  @TempDir static Path temp;

  @BeforeAll
  static void history() throws IOException {
    for (int number = 1; number <= 2; number++) {
      GeneratedJob job = GeneratedJob.onDay(number);
      job.day = number / 24.0;
      job.name = number == 1 ? "early" : "late";
      job.mapSlots = 4;
      job.writeTo(temp.resolve("history"));
    }
    Files.writeString(temp.resolve("cluster.yaml"), "{nodes: 2, memory_mb: 10240, vcores: 4}");
  }

  private static Invocation size(String query) throws IOException {
    return Invocation.of(
        "size",
        Files.writeString(temp.resolve("query.yaml"), query.replace("|", "\n")),
        "--from",
        temp.resolve("history"),
        "--cluster",
        temp.resolve("cluster.yaml"),
        "--format=json");
  }

  private static int cheapest(String query) throws IOException {
    return size(query + "|nodes: 1..12|minimize: cost|prices: {flat_usd_per_hour: 1}")
        .json()
        .at("/best/nodes")
        .asInt();
  }

  @Test
  void twiceTheInputTakesMoreNodesIfNoJobMayGetSlower() throws IOException {
    String noSlower = "|subject_to: {no_job_slower: true}";

    assertThat(cheapest("workload: last night|input_scale: 2")).isOne();
    assertThat(cheapest("workload: last night" + noSlower)).isEqualTo(2);
    assertThat(cheapest("workload: last night|input_scale: 2" + noSlower))
        .isBetween(4, 6)
        .isEqualTo(cheapest("workload: {last: night, input_scale: 2}" + noSlower));
  }

  /** In one wave the job takes 44 s, in two 64 s and in three 84 s. */
  @Test
  void aJobsOwnDeadlineCountsFromItsArrival() throws IOException {
    assertThat(
            cheapest("workload: last night|subject_to: {judge: estimate, deadlines: {late: 75s}}"))
        .isEqualTo(3);
    assertThat(
            size("workload: last night|subject_to: {deadlines: {late: 5s}}")
                .json()
                .get("summary")
                .asText())
        .contains("Nothing fits", "There late-", "may take 5 s");
  }

  /** An m5.xlarge costs $0.192 an hour, and a month has 730. */
  @Test
  void emrAddsItsFeeAMasterAndDisksAndAMonthIsADailyRun() throws IOException {
    JsonNode cluster =
        size("workload: last night|nodes: 3|node_types: m5.xlarge|prices: emr")
            .json()
            .at("/candidates/0");
    double usd = cluster.get("seconds").asDouble() / 3600 * 4 * (0.192 * 1.25 + 64 * 0.10 / 730);

    assertThat(cluster.get("usd").asDouble()).isCloseTo(usd, withinPercentage(0.01));
    assertThat(cluster.get("usd_per_month").asDouble())
        .isCloseTo(usd * 730 / 24, withinPercentage(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "workload: last night|subject_to: {deadlines: {lat: 1h}}; Did you mean late?",
        "workload: [early]|input_scale: 2; Give it to each listed job",
        "workload: last night|prices: aws; unknown prices"
      })
  void aFaultyQueryIsRefusedWithItsCause(String query, String words) throws IOException {
    size(query).assertRefused(1, "query.yaml:2", words);
  }
}
