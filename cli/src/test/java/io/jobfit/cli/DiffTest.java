package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.jobfit.cli.options.RunSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Pairs of runs that differ in one planted cause. */
class DiffTest {
  @TempDir Path temp;

  private static JsonNode diff(Object... args) throws IOException {
    JsonNode diff =
        Invocation.of(Stream.concat(Stream.of("diff", "--format=json"), Stream.of(args)).toArray())
            .json();
    double difference = diff.at("/seconds/1").asDouble() - diff.at("/seconds/0").asDouble();
    assertThat(
            diff.get("causes").findValues("seconds").stream().mapToDouble(JsonNode::asDouble).sum())
        .isCloseTo(difference, within(1e-6));
    assertThat(
            diff.get("stages").findValues("causes").stream()
                .flatMap(causes -> Streams.stream(causes.elements()))
                .mapToDouble(JsonNode::asDouble)
                .sum())
        .isCloseTo(difference, within(1e-6));
    return diff;
  }

  private static String largest(JsonNode diff) {
    return diff.at("/causes/0/cause").asText();
  }

  /** The one run in each of two folders. */
  private static JsonNode ofFolders(Path a, Path b) throws IOException {
    return diff(idIn(a), idIn(b), "--from", a, b);
  }

  private static String idIn(Path folder) {
    return RunSources.of(List.of(folder.toString()), null).fromFiles().get(0).jobId();
  }

  @ParameterizedTest
  @CsvSource({
    "faults, none, slow-map, skew",
    "faults, none, hot-key, skew",
    "faults, none, retry, retries",
    "delays, usual, more-input, input",
    "delays, usual, crowded, capacity"
  })
  void aFaultPlantedInARealMapReduceRunIsTheLargestCause(
      String folder, String usual, String job, String cause) throws IOException {
    JsonNode diff = diff(usual, job, "--from", Invocation.ROOT.resolve("test-resources/" + folder));

    assertThat(largest(diff)).as("%s", diff).isEqualTo(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "job_1798189953699_0001, job_1798189613996_0002, mapreduce.task.io.sort.mb",
    "job_1798190155086_0002, job_1798190155086_0001, mapreduce.map.memory.mb",
    "job_1798190155086_0004, job_1798190155086_0003, mapreduce.input.fileinputformat.split.maxsize",
    "job_1798189953699_0004, job_1798189953699_0003, mapreduce.job.reduces"
  })
  void aRealRunBesideItsMendedTwinIsSlowForItsSettings(String mended, String faulty, String key)
      throws IOException {
    JsonNode diff = diff(mended, faulty, "--from", RealData.SAMPLE, RealData.MENDED);

    assertThat(largest(diff)).as("%s", diff).isEqualTo("settings");
    assertThat(diff.get("settings").findValuesAsText("key")).contains(key);
  }

  @Test
  void aRealSparkRunWithFewerExecutorsIsSlowForItsSettings() throws IOException {
    Path faults = RealData.spark().resolve("faults");
    JsonNode diff = ofFolders(faults.resolve("healthy"), faults.resolve("regression"));

    assertThat(largest(diff)).as("%s", diff).isEqualTo("settings");
  }

  /** These have no healthy twin, so they are set beside another application. */
  @ParameterizedTest
  @CsvSource({
    "slow-node, slow_nodes",
    "data-skew, skew",
    "time-skew, skew",
    "lost-executor, retries"
  })
  void aFaultPlantedInARealSparkRunIsAmongTheCauses(String fault, String cause) throws IOException {
    Path faults = RealData.spark().resolve("faults");
    JsonNode diff = ofFolders(faults.resolve("healthy"), faults.resolve(fault));

    assertThat(diff.get("causes"))
        .as("%s", diff)
        .anyMatch(
            one -> one.get("cause").asText().equals(cause) && one.get("seconds").asDouble() > 0);
  }

  static Stream<Arguments> generated() {
    return Stream.of(
        planted(
            "input",
            20,
            job -> {
              job.mapBytes = map -> 256 * GeneratedJob.MB;
              job.mapSeconds = map -> 40;
            }),
        planted("capacity", 60, job -> job.mapSlots = 3),
        planted("slow_nodes", 40, job -> job.mapSeconds = map -> map % 4 == 1 ? 60 : 20),
        planted("skew", 40, job -> job.mapSeconds = map -> map == 1 ? 60 : 20),
        planted("retries", 6, job -> job.troubledMaps = 2),
        planted("retries", 50, job -> job.restartMs = 50_000),
        planted("unexplained", 25, job -> job.mapSeconds = map -> 45),
        planted(
            "unexplained",
            25,
            job -> job.own("mapreduce.reduce.shuffle.parallelcopies", 6).mapSeconds = map -> 45));
  }

  private static Arguments planted(String cause, double seconds, Consumer<GeneratedJob> change) {
    return Arguments.of(cause, seconds, change);
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("generated")
  void aGeneratedRunIsSetBesideItsUsualOneAndAllItsDelayGoesToItsCause(
      String cause, double seconds, Consumer<GeneratedJob> change) throws IOException {
    GeneratedJob.onDay(1).with(job -> job.reduceSeconds = 90).writeTo(temp);
    GeneratedJob.onDay(2).writeTo(temp);
    GeneratedJob.onDay(3).with(job -> job.reduceSeconds = 10).writeTo(temp);
    GeneratedJob.onDay(4).with(change).writeTo(temp);

    JsonNode diff = diff("rollup", "--from", temp);

    assertThat(diff.at("/job_ids/0").asText()).isEqualTo(GeneratedJob.onDay(2).id());
    assertThat(diff.get("queue_seconds").toString()).isEqualTo("[4.0,4.0]");
    assertThat(largest(diff)).as("%s", diff).isEqualTo(cause);
    assertThat(diff.at("/causes/0/seconds").asDouble()).isCloseTo(seconds, within(1.0));
  }

  @Test
  void aLoneRunAndRunsOfTwoEnginesAreRefused() {
    Path history = RealData.SAMPLE.getParent();

    Invocation.of("diff", "data-skew", "--from", history)
        .assertRefused(1, "no other successful run");
    Invocation.of("diff", "data-skew", "sessionize", "--from", history)
        .assertRefused(1, "one engine");
  }
}
