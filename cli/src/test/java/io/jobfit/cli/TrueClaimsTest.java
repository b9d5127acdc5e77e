package io.jobfit.cli;

import static io.jobfit.cli.GeneratedJob.MB;
import static io.jobfit.cli.GeneratedJob.advised;
import static io.jobfit.cli.GeneratedJob.onDay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that are easy to misread, each generated, with what is true of it by construction. */
class TrueClaimsTest {
  private static final double USUAL_SECONDS = 44.2;

  @TempDir Path folder;

  private static Map<String, JsonNode> findings(JsonNode explained) {
    Map<String, JsonNode> found = new TreeMap<>();
    explained.get("findings").forEach(one -> found.putIfAbsent(one.get("finding").asText(), one));
    return found;
  }

  private Map<String, JsonNode> findings(GeneratedJob job) throws IOException {
    return findings(job.ask("explain", folder));
  }

  private static double reducers(JsonNode explained, String part) {
    for (JsonNode row : explained.get("time")) {
      if (row.get("of").asText().equals("reducer") && row.get("part").asText().equals(part)) {
        return row.get("seconds").asDouble();
      }
    }
    return 0;
  }

  private void earlierDays(int days, Consumer<GeneratedJob> each) throws IOException {
    for (int day = 1; day <= days; day++) {
      onDay(day).with(each).writeTo(folder);
    }
  }

  private JsonNode byName(String question, String name) throws IOException {
    return Invocation.of(question, "--from", folder, "--job", name, "--format", "json").json();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void aRestartIsNamedAndIsNoWork(int normalRuns) throws IOException {
    earlierDays(normalRuns, job -> {});
    GeneratedJob restarted = onDay(5).with(job -> job.restartMs = 660_000);
    Map<String, JsonNode> found = findings(restarted);
    assertThat(found).doesNotContainKey("regression");
    assertThat(found.get("master_restart").get("detail").asText()).contains("11 min");
    assertThat(restarted.ask("tune", folder).get("seconds_before").asDouble())
        .isCloseTo(USUAL_SECONDS, within(1.0));
  }

  @Test
  void inputThatIsNotFilesIsMeasuredInRecords() throws IOException {
    earlierDays(4, job -> job.sqoop("orders").mapSeconds = map -> 32);
    GeneratedJob grown = onDay(5).sqoop("orders");
    grown.mapRecords = map -> 10_000_000;
    grown.mapSeconds = map -> 300;
    assertThat(grown.ask("whatif", folder).get("seconds").asDouble()).isCloseTo(302, within(20.0));
    assertThat(findings(grown).get("regression").get("mend").asText()).isEqualTo("data");
  }

  @Test
  void aRangeWithMostOfTheRecordsIsDataSkew() throws IOException {
    GeneratedJob job = new GeneratedJob().sqoop("orders");
    job.mapRecords = map -> map == 3 ? 30_000_000 : 1_000_000;
    job.mapSeconds = map -> map == 3 ? 600 : 20;
    Map<String, JsonNode> found = findings(job);
    assertThat(found).doesNotContainKey("time_skew");
    assertThat(found.get("data_skew").get("detail").asText()).contains("30,000,000 records");
    assertThat(found.toString()).doesNotContain("0 B");
  }

  @Test
  void aToolsJobsAreToldApartByWhatTheyRead() throws IOException {
    earlierDays(2, job -> job.sqoop("countries"));
    onDay(3).sqoop("orders").writeTo(folder);
    List<String> families =
        Invocation.of("inspect", folder, "--format", "json").json().findValuesAsText("family");
    assertThat(families.get(0)).isEqualTo(families.get(1)).isNotEqualTo(families.get(2));
  }

  @Test
  void aLongShuffleOfFewBytesIsShownAsTheShuffleThatItWas() throws IOException {
    GeneratedJob job = new GeneratedJob();
    job.mapSeconds = map -> 3;
    job.mapRecords = map -> 100;
    job.mapOutputBytes = 20_000;
    job.shuffleSeconds = 160;
    job.reduceSeconds = 170;
    JsonNode explained = job.ask("explain", folder);
    assertThat(reducers(explained, "shuffle")).isBetween(157.0, 160.0);
    assertThat(findings(explained)).doesNotContainKey("huge_tasks");
    assertThat(findings(explained).get("slow_shuffle").get("seconds").asDouble())
        .isBetween(150.0, 160.0);
  }

  @Test
  void aMarkOutsideItsAttemptDoesNotCount() throws IOException {
    JsonNode explained =
        new GeneratedJob().with(job -> job.clockSkewMs = 8 * 3_600_000).ask("explain", folder);
    assertThat(findings(explained)).doesNotContainKey("slow_shuffle");
    assertThat(reducers(explained, "setup") + reducers(explained, "shuffle"))
        .isCloseTo(3, within(0.01));
  }

  @Test
  void memoryIsCalledIdleOnlyWhereTuneWouldLowerIt() throws IOException {
    GeneratedJob job = new GeneratedJob().with(one -> one.reduces = 0);
    assertThat(findings(job)).containsKey("idle_memory");
    job.site("yarn.scheduler.minimum-allocation-mb", 4096);
    assertThat(findings(job)).doesNotContainKey("idle_memory");
    job.site("yarn.scheduler.minimum-allocation-mb", 512).gcSeconds = 8;
    assertThat(findings(job)).containsKey("garbage_collection").doesNotContainKey("idle_memory");
    assertThat(advised(job.ask("tune", folder))).doesNotContainKey("mapreduce.map.java.opts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Error: org.apache.hadoop.hdfs.protocol.DSQuotaExceededException: The DiskSpace quota of /a"
            + " is exceeded | cluster | quota",
        "Too Many fetch failures.Failing the attempt | cluster | could not be fetched",
        "Error: org.apache.hadoop.security.AccessControlException: Permission denied | cluster |"
            + " permission",
        "Error: java.io.EOFException: Unexpected end of input stream | data | cut short",
        "Error: java.lang.NullPointerException | code | exception",
        "'' | unknown | unknown cause"
      })
  void aFailureHasItsTrueCauseOrNone(String diagnostics, String fixType, String words)
      throws IOException {
    GeneratedJob job = new GeneratedJob();
    job.troubledMaps = 1;
    job.diagnostics = diagnostics;
    JsonNode retries = findings(job).get("retries");
    assertThat(retries.get("mend").asText()).isEqualTo(fixType);
    assertThat(retries.get("detail").asText()).contains(words);
  }

  @Test
  void aMapThatNeverSucceededIsLostAndNotRepeated() throws IOException {
    GeneratedJob job = new GeneratedJob();
    job.troubledMaps = 1;
    job.retried = false;
    Map<String, JsonNode> found = findings(job);
    assertThat(found).doesNotContainKey("retries");
    assertThat(found.get("lost_task").get("detail").asText())
        .contains("1 task", "output is missing");
  }

  @Test
  void preemptedMapsAreCountedAndForbidNothing() throws IOException {
    GeneratedJob job = new GeneratedJob();
    job.troubledMaps = 8;
    job.killed = true;
    job.diagnostics = "Container preempted by scheduler";
    JsonNode preemption = findings(job).get("preemption");
    assertThat(preemption.get("detail").asText()).contains("8 maps");
    assertThat(preemption.get("gb_seconds").asDouble()).isEqualTo(8 * 5 * 4);
    assertThat(advised(job.ask("tune", folder))).containsKey("mapreduce.map.memory.mb");
  }

  @ParameterizedTest
  @CsvSource({"12, 0", "4, 3"})
  void slowNodesAreNamedAndTheCodeIsNotBlamed(int maps, int earlierRuns) throws IOException {
    Consumer<GeneratedJob> slow =
        job -> {
          job.maps = maps;
          job.mapSeconds = map -> map % 4 < 2 ? 20 : 90;
        };
    earlierDays(earlierRuns, slow.andThen(job -> job.name = "other " + (char) ('a' + job.number)));
    Map<String, JsonNode> found = findings(onDay(4).with(slow));
    assertThat(found.get("slow_node").get("detail").asText())
        .contains("node2, node3")
        .doesNotContain("node1");
    assertThat(found.values()).noneMatch(finding -> finding.get("mend").asText().equals("code"));
  }

  @Test
  void oneSlowMapInOneRunIsNoSlowNode() throws IOException {
    assertThat(findings(new GeneratedJob().with(job -> job.mapSeconds = map -> map == 3 ? 90 : 20)))
        .containsKey("time_skew")
        .doesNotContainKey("slow_node");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 200})
  void theBaselineIsATypicalRun(int lastMaps) throws IOException {
    earlierDays(3, job -> {});
    String usual = byName("tune", "rollup").get("version").asText();
    GeneratedJob last = onDay(4);
    last.maps = Math.max(1, lastMaps);
    if (lastMaps == 0) {
      last.mapBytes = map -> 0;
      last.mapRecords = map -> 0;
      last.mapOutputBytes = 0;
    }
    last.writeTo(folder);
    JsonNode answer = byName("tune", "rollup");
    assertThat(answer.get("job_id").asText()).isEqualTo(onDay(3).id());
    assertThat(advised(answer)).containsKey("mapreduce.map.memory.mb");
    if (lastMaps == 0) {
      assertThat(answer.get("version").asText()).isEqualTo(usual);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aJobWithoutMapsHasNothingToTune(int reduces) throws IOException {
    GeneratedJob job = new GeneratedJob();
    job.maps = 0;
    job.reduces = reduces;
    assertThat(job.ask("tune", folder).get("summary").asText()).contains("nothing to tune");
    Invocation.of("whatif", "--from", folder, "--job", job.id())
        .assertRefused(1, "nothing to tune");
  }

  @Test
  void anInputBeyondTheMapsThatCanBeCountedIsRefused() throws IOException {
    assertThat(new GeneratedJob().ask("whatif", folder, "--input-scale", "1e5").get("maps").asInt())
        .isEqualTo(1_200_000);
    Invocation.of("whatif", "--from", folder, "--job", "rollup", "--input-scale", "1e6")
        .assertRefused(1, "2000000 maps");
  }

  @Test
  void aSplitSizeThatLeavesTheSameMapsGainsNothing() throws IOException {
    GeneratedJob job = new GeneratedJob().hive("select a from t");
    job.maps = 5;
    job.reduces = 0;
    job.mapSeconds = map -> 18 + 2 * map;
    assertThat(
            job.ask(
                    "whatif",
                    folder,
                    "-D",
                    "mapreduce.input.fileinputformat.split.maxsize=" + 256 * MB)
                .get("seconds"))
        .isEqualTo(job.ask("whatif", folder).get("seconds"));
  }

  @Test
  void hiveIsLeftToCountItsReducersWhereForcingThemGainsLittle() throws IOException {
    GeneratedJob job = new GeneratedJob().hive("select a, count(*) from t group by a");
    job.reduces = 40;
    job.reduceSeconds = 4;
    job.shuffleSeconds = 2.5;
    job.mapRecords = map -> 1000;
    job.mapOutputBytes = 50_000;
    // Another job shows that the cluster's disks bear larger shuffles.
    onDay(2).writeTo(folder);
    assertThat(advised(job.ask("tune", folder))).containsEntry("mapreduce.job.reduces", "-1");
  }

  @Test
  void aLargeGainInTimeThatTheObjectivePassesOverIsToldWithItsPrice() throws IOException {
    GeneratedJob job = new GeneratedJob().site("yarn.scheduler.minimum-allocation-mb", 4096);
    job.maps = 4;
    job.reduces = 0;
    job.mapSeconds = map -> 16;
    JsonNode balanced =
        job.ask(
            "tune",
            folder,
            "--policy",
            Files.writeString(folder.resolve("policy.yaml"), "min_gain_percent: 30"));
    JsonNode forTime = job.ask("tune", folder, "--objective", "time");
    assertThat(balanced.at("/fastest/seconds").asDouble())
        .isCloseTo(forTime.get("seconds_after").asDouble(), within(0.5));
    assertThat(balanced.get("summary").asText())
        .containsPattern("times as fast, in .* and use \\d+% more memory");
    assertThat(forTime.get("fastest").isNull()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "error-scan",
        "error",
        "error-scan 2026-03-02",
        "Error Scan",
        "error-*",
        "ID",
        "APPLICATION",
        "KEY"
      })
  void aJobGoesByTheSameNamesInAQuestionAndInThePolicy(String form) throws IOException {
    earlierDays(2, job -> job.name = "error-scan 2026-03-0" + (job.number + 1));
    onDay(3).writeTo(folder);
    String key = byName("tune", onDay(2).id()).get("family").asText();
    String name =
        Map.of(
                "ID",
                onDay(1).id(),
                "APPLICATION",
                onDay(1).id().replace("job", "application"),
                "KEY",
                key)
            .getOrDefault(form, form);
    assertThat(byName("tune", name).get("family").asText()).isEqualTo(key);
    assertThat(
            tuneUnder("excluded_families: ['%s']".formatted(name), key)
                .json()
                .get("verdict")
                .asText())
        .isEqualTo("excluded");
    Invocation pinned =
        tuneUnder("pinned_keys: {mapreduce.map.memory.mb: ['%s']}".formatted(name), key);
    assertThat(advised(pinned.json()))
        .doesNotContainKey("mapreduce.map.memory.mb")
        .containsKey("mapreduce.reduce.memory.mb");
    assertThat(pinned.err()).isEmpty();
  }

  @Test
  void anEntryThatNamesNoJobIsReportedAndOneThatNamesSeveralAllowsNothing() throws IOException {
    earlierDays(
        2,
        job -> {
          job.name = job.number == 1 ? "bill daily" : "bill weekly";
          job.reduces = 1;
          job.reduceSeconds = 600;
        });
    assertThat(tuneUnder("excluded_families: [bil-daily]", "bill-daily").err())
        .contains("excluded_families names \"bil-daily\", which matches no job");
    Invocation unclear = tuneUnder("allow_single_reducer_change: [bill]", "bill-daily");
    assertThat(unclear.err()).contains("may mean bill-daily-");
    assertThat(advised(unclear.json())).doesNotContainKey("mapreduce.job.reduces");
    assertThat(advised(tuneUnder("allow_single_reducer_change: [bill-daily]", "bill-daily").json()))
        .containsKey("mapreduce.job.reduces");
  }

  private Invocation tuneUnder(String policy, String job) throws IOException {
    Path file = Files.writeString(folder.resolve("policy.yaml"), policy);
    return Invocation.of(
        "tune", "--from", folder, "--job", job, "--policy", file, "--format", "json");
  }
}
