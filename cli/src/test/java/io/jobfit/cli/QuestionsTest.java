package io.jobfit.cli;

import static io.jobfit.cli.RealData.MENDED;
import static io.jobfit.cli.RealData.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code profile}, {@code whatif} and {@code tune} on the recorded sample. */
class QuestionsTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({
    "sessionize, mapreduce.task.io.sort.mb, 16, 64",
    "browser-traffic, mapreduce.map.memory.mb, 256, 448",
    "error-scan, mapreduce.input.fileinputformat.split.maxsize, 24e6, 135e6",
    "visitor-scores, mapreduce.job.reduces, 2, 3"
  })
  void eachBadlySetJobIsAdvisedOnItsFault(String job, String key, double least, double most)
      throws IOException {
    JsonNode advice = ask("tune", job).json();
    assertThat(advice.at("/settings/" + key).asDouble()).isBetween(least, most);
    assertThat(advice.get("seconds_after").asDouble())
        .isLessThan(advice.get("seconds_before").asDouble());
  }

  @ParameterizedTest
  @ValueSource(strings = {"page-views", "mask-visitors"})
  void aWellSetJobIsLeftAlone(String job) throws IOException {
    JsonNode advice = ask("tune", job).json();
    assertThat(advice.get("settings")).isEmpty();
    assertThat(advice.get("withheld")).isEmpty();
    assertThat(advice.get("seconds_after")).isEqualTo(advice.get("seconds_before"));
  }

  @Test
  void whatIfWithTheAdvisedSettingsGivesTheAdvisedTime() throws IOException {
    JsonNode advice = ask("tune", "browser-traffic").json();
    Object[] flags =
        advice.get("settings").properties().stream()
            .map(setting -> "-D" + setting.getKey() + "=" + setting.getValue().asText())
            .toArray();
    assertThat(ask("whatif", "browser-traffic", flags).json().get("seconds"))
        .isEqualTo(advice.get("seconds_after"));
  }

  @Test
  void anApplicationsIdNamesItsJob() throws IOException {
    JsonNode byFamily = ask("whatif", "sessionize").json();
    String application = byFamily.get("job_id").asText().replace("job_", "application_");
    assertThat(ask("whatif", application).json()).isEqualTo(byFamily);
  }

  @Test
  void eachMendedRunIsPredictedBetterThanBySameAsLastTime() throws IOException {
    List<Run> mended =
        MapReduceEngine.runsAmong(
            HistoryFiles.read(List.of(MENDED.toString()), "default", InstalledEngines.ALL).runs());
    assertThat(mended).hasSize(4);
    for (Run run : mended) {
      double before = ask("whatif", run.family()).json().get("seconds").asDouble();
      double after =
          ask("whatif", run.family(), "--conf", conf(run)).json().get("seconds").asDouble();
      assertThat(Math.abs(after - run.seconds()))
          .as(run.name())
          .isLessThan(0.6 * Math.abs(before - run.seconds()));
    }
  }

  @Test
  void aProfileHasTheCountersRatiosAsMeasuredAndNoCostAtZero() throws IOException {
    JsonNode profile = ask("profile", "visitor-scores").json();
    Run run =
        MapReduceEngine.runsAmong(
                HistoryFiles.read(List.of(SAMPLE.toString()), "default", InstalledEngines.ALL)
                    .runs())
            .stream()
            .filter(one -> one.jobId().equals(profile.get("job_id").asText()))
            .findFirst()
            .orElseThrow();
    assertThat(run.name()).as("the latest run").endsWith("2026-03-04");
    JsonNode selectivity = profile.at("/maps/0/statistics/MAP_SIZE_SEL");
    assertThat(selectivity.get("origin").asText()).isEqualTo("measured");
    assertThat(selectivity.get("value").asDouble())
        .isCloseTo(
            total(run, Counter.MAP_OUTPUT_BYTES) / total(run, Counter.BYTES_READ),
            withinPercentage(0.01));
    // Its reducer spends nearly all of its CPU time in the user's function.
    JsonNode cost = profile.at("/reduce/cost_factors/REDUCE_CPU_COST");
    assertThat(cost.get("origin").asText()).isEqualTo("derived");
    assertThat(cost.get("value").asDouble() * total(run, Counter.REDUCE_INPUT_RECORDS) / 1e6)
        .isCloseTo(
            run.counters().reduce().get("CPU_MILLISECONDS").doubleValue(), withinPercentage(25));
    assertThat(profile.at("/maps/0/cost_factors/INTERM_COMPRESS_CPU_COST/origin").asText())
        .isEqualTo("assumed");
    assertThat(profile.at("/maps/0/cost_factors"))
        .allMatch(field -> field.get("value").asDouble() > 0);
    assertThat(ask("profile", "mask-visitors").json().get("reduce").isNull()).isTrue();
  }

  @Test
  void anAnswerSaysWhetherItsClusterWasInferred() throws IOException {
    Path cluster = Invocation.ROOT.resolve("test-resources/cluster.yaml");
    assertThat(ask("whatif", "sessionize").json().at("/notes/0").asText())
        .contains("inferred", "1 node of 1408 MB");
    assertThat(
            ask("whatif", "sessionize", "--cluster", cluster)
                .json()
                .get("cluster_inferred")
                .asBoolean())
        .isFalse();
  }

  @Test
  void moreNodesByFlagOrByFileShortenAJobOfManyMaps() throws IOException {
    Path target = Files.writeString(temp.resolve("six.yaml"), "nodes: 6");
    JsonNode six = ask("whatif", "error-scan", "--nodes", 6).json().get("seconds");
    assertThat(six.asDouble())
        .isLessThan(0.5 * ask("whatif", "error-scan").json().get("seconds").asDouble());
    assertThat(ask("whatif", "error-scan", "--target-cluster", target).json().get("seconds"))
        .isEqualTo(six);
  }

  @ParameterizedTest
  @CsvSource({
    "-Dmapreduce.task.io.sort.mb=3000, mapreduce.task.io.sort.mb must be from 1 to 2047",
    "-Dio.sort.mb=500, does not fit in the maps' heap",
    "-Dmapreduce.job.reduces=0, mapreduce.job.reduces cannot go from 1 to 0",
    "-Dmapreduce.reduce.shuffle.merge.percent=0.2, must exceed",
    "-Dmapreduce.map.memory.mb=9000, maximum-allocation-mb",
    "-Dmapreduce.job.reducers=3, Did you mean mapreduce.job.reduces?",
    "--input-scale=0, input scale",
    "--nodes=0, node count",
    "--conf=missing.xml, missing.xml"
  })
  void anImpossibleQuestionNamesItsCause(String option, String cause) {
    ask("whatif", "sessionize", option).assertRefused(1, cause);
  }

  @Test
  void hadoopsJobTagsAreNoTypoAndChangeNothing() throws IOException {
    assertThat(ask("whatif", "sessionize", "-Dmapreduce.job.tags=nightly").json().get("seconds"))
        .isEqualTo(ask("whatif", "sessionize").json().get("seconds"));
  }

  @Test
  void aJobThatIsUnknownOrNeverSucceededIsRefused() {
    ask("tune", "nothing").assertRefused(1, "No job or family", "error-scan-");
    ask("tune", "page-index").assertRefused(1, "FAILED");
    Invocation.of("tune", "--job", "x").assertRefused(2, "--store or --from");
  }

  @Test
  void theDefaultsAreThoseOfHadoopItself() {
    JobConf hadoop = new JobConf();
    List<Setting> declared =
        Stream.of(Setting.values())
            .filter(setting -> hadoop.get(setting.keys().get(0), "").matches("-?[\\d.]+"))
            .toList();
    assertThat(declared).hasSizeGreaterThan(12);
    for (Setting setting : declared) {
      assertThat(Settings.defaults(Generation.YARN).get(setting))
          .as(setting.name())
          .isEqualTo(hadoop.getDouble(setting.keys().get(0), Double.NaN));
    }
  }

  private static double total(Run run, Counter counter) {
    return run.counters().total().get(counter.name()).doubleValue();
  }

  private static Path conf(Run run) throws IOException {
    try (Stream<Path> files = Files.walk(MENDED)) {
      return files
          .filter(file -> file.endsWith(run.jobId() + "_conf.xml"))
          .findFirst()
          .orElseThrow();
    }
  }

  private static Invocation ask(String command, String job, Object... more) {
    return Invocation.of(
        Stream.concat(
                Stream.of(command, "--job", job, "--from", SAMPLE, "--format", "json"),
                Stream.of(more))
            .toArray());
  }

  @Test
  void whatEachChangeSavesAddsUpToTheWholeGain() throws IOException {
    JsonNode advice = ask("tune", "error-scan").json();
    JsonNode explained = ask("explain", "error-scan").json();
    assertThat(
            explained.get("changes").findValues("seconds_saved").stream()
                .mapToDouble(JsonNode::asDouble)
                .sum())
        .isCloseTo(
            advice.get("seconds_before").asDouble() - advice.get("seconds_after").asDouble(),
            withinPercentage(0.01));
    assertThat(explained.get("time"))
        .filteredOn(
            part -> part.get("of").asText().equals("map") && part.get("percent").asDouble() > 30)
        .anyMatch(part -> part.get("part").asText().equals("setup"));
  }

  @Test
  void rulesOfThumbFillOneWaveOfReducersAndCompress() throws IOException {
    JsonNode settings =
        ask("tune", "visitor-scores", "--optimizer", "rules").json().get("settings");
    // The node has room for three, and 95% of that is two.
    assertThat(settings.get("mapreduce.job.reduces").asInt()).isEqualTo(2);
    assertThat(settings.get("mapreduce.map.output.compress").asBoolean()).isTrue();
  }

  @Test
  void aTimelineHasEveryTaskAndAChainRunsInOrder() throws IOException {
    JsonNode timeline = ask("timeline", "error-scan,page-views").json();
    assertThat(timeline.get("tasks")).hasSize(18 + 1 + 2 + 1);
    assertThat(timeline.at("/jobs/1/launch")).isEqualTo(timeline.at("/jobs/0/finish"));
  }
}
