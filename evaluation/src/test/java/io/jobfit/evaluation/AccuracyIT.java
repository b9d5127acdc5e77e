package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures of docs/accuracy.md, on real runs. */
class AccuracyIT {
  private static Map<String, JsonNode> backtest(Path history) throws IOException {
    JsonNode answer = Commands.jobfit("backtest", "--pairs", "--from", history, "--format=json");
    Map<String, JsonNode> rows = new HashMap<>();
    for (JsonNode row : answer.findParents("scope")) {
      rows.put(
          String.join(
              " ",
              row.get("scope").asText(),
              row.get("runs").asText(),
              row.get("measure").asText()),
          row);
    }
    return rows;
  }

  private static double error(JsonNode row) {
    return row.get("error_percent").asDouble();
  }

  @Test
  void hiveJobsArePredictedUnderOtherReducerCounts() throws Exception {
    Map<String, JsonNode> rows = backtest(Recordings.hive());
    JsonNode longest =
        rows.values().stream()
            .filter(row -> row.get("runs").asText().equals("one_reducer_and_several"))
            .max(Comparator.comparingDouble(row -> row.get("last_time_error_percent").asDouble()))
            .orElseThrow();

    assertThat(error(rows.get("all other_reducers seconds"))).isLessThan(8);
    assertThat(rows.values())
        .filteredOn(row -> row.get("runs").asText().equals("other_reducers"))
        .allMatch(row -> error(row) < 15);
    assertThat(longest.get("scope").asText()).endsWith("stage-1");
    assertThat(error(longest)).isLessThan(10);
    assertThat(error(rows.get("all untraced cpu_seconds"))).isLessThan(4);
    for (String runs : List.of("same_settings", "other_settings")) {
      assertThat(rows.get("all " + runs + " seconds").get("coverage_percent").asDouble())
          .isBetween(70.0, 90.0);
    }
  }

  @Test
  void theCorpusIsPredictedInItsSpillsItsShuffleAndItsCpuTime() throws Exception {
    Map<String, JsonNode> rows = backtest(Recordings.corpus());

    assertThat(error(rows.get("all moved_over_20_percent spilled_records"))).isLessThan(5);
    assertThat(error(rows.get("all moved_over_20_percent shuffle_bytes"))).isLessThan(5);
    assertThat(error(rows.get("all traced cpu_seconds"))).isLessThan(10);
    assertThat(error(rows.get("all untraced cpu_seconds"))).isLessThan(10);
    for (String runs : List.of("same_settings", "other_settings")) {
      assertThat(rows.get("all " + runs + " seconds").get("coverage_percent").asDouble())
          .isBetween(70.0, 90.0);
    }
  }

  @Test
  void longerTasksArePredictedInTheirTimeAndTheirCpuTime() throws Exception {
    Map<String, JsonNode> rows = backtest(Recordings.longTasks());

    assertThat(error(rows.get("all traced cpu_seconds"))).isLessThan(11);
    assertThat(error(rows.get("all untraced cpu_seconds"))).isLessThan(13);
    assertThat(error(rows.get("all moved_over_20_percent spilled_records"))).isLessThan(5);
    assertThat(error(rows.get("all moved_over_20_percent shuffle_bytes"))).isLessThan(5);
    JsonNode seconds = rows.get("all other_settings seconds");
    assertThat(error(seconds)).isLessThan(10);
    assertThat(seconds.get("coverage_percent").asDouble()).isBetween(70.0, 90.0);
  }

  /** Without the join, whose history does not say that its files grew and not their number. */
  @Test
  void eightTimesTheInputOfShortTasksFallsInsideItsInterval() throws Exception {
    List<Trial> trials = new ArrayList<>();
    for (String job : List.of("word-count/count", "cooccurrence-pairs/pairs", "sort/sort")) {
      List<Run> longer = runs(Recordings.longTasks().resolve(job));
      for (Run source : runs(Recordings.corpus().resolve(job).resolve("small"))) {
        List<Run> all = Stream.concat(Stream.of(source), longer.stream()).toList();
        Backtest.fromOneRun(MapReduceEngine.INSTANCE, all, ClusterSpec.undeclared("c")).stream()
            .filter(trial -> trial.baselineJobId().equals(source.jobId()))
            .forEach(trials::add);
      }
    }
    Score score = Score.of(trials, Trial.Measure.SECONDS).orElseThrow();

    assertThat(score.error()).isLessThan(0.3);
    assertThat(score.coverage()).isBetween(0.7, 0.9);
  }

  private static List<Run> runs(Path folder) {
    return MapReduceEngine.runsAmong(
        HistoryFiles.read(List.of(folder.toString()), "c", InstalledEngines.ALL).runs());
  }

  @Test
  void fromOneReducerAloneQuery50GetsABlockWhoseTimeTheRealRunsBearOut(@TempDir Path store)
      throws Exception {
    List<Path> executions;
    try (Stream<Path> folders = Files.list(Recordings.hive().resolve("query50"))) {
      executions = folders.toList();
    }
    List<Object> nightly =
        new ArrayList<>(List.of("nightly", "--format=json", "--store", store, "--history"));
    executions.stream().filter(folder -> setting(folder, "reduces") == 1).forEach(nightly::add);
    Path output = Path.of(Commands.jobfit(nightly.toArray()).get("output").asText());
    JsonNode advice = new ObjectMapper().readTree(output.resolve("recommendations.json").toFile());
    Map<String, Double> block = new HashMap<>();
    advice.forEach(
        row -> block.put(row.get("setting").asText(), row.get("recommended").asDouble()));

    assertThat(Set.copyOf(advice.findValuesAsText("script")))
        .singleElement()
        .asString()
        .startsWith("hive-");
    assertThat(block.get("mapreduce.job.reduces")).isGreaterThan(1);
    ToDoubleFunction<Path> distance =
        folder ->
            10 * Math.abs(Math.log(setting(folder, "reduces") / block.get("mapreduce.job.reduces")))
                + Math.abs(
                    setting(folder, "slowstart")
                        - block.getOrDefault("mapreduce.job.reduce.slowstart.completedmaps", 1.0));
    double least = executions.stream().mapToDouble(distance).min().orElseThrow();
    double real =
        executions.stream()
            .filter(folder -> distance.applyAsDouble(folder) == least)
            .mapToDouble(folder -> runs(folder).stream().mapToDouble(Run::seconds).sum())
            .average()
            .orElseThrow();
    assertThat(advice.get(0).get("seconds_after").asDouble()).isCloseTo(real, withinPercentage(15));
  }

  /** From a folder's name, such as reduces5-copies10-slowstart1. */
  private static double setting(Path execution, String name) {
    return Double.parseDouble(
        execution.getFileName().toString().replaceAll(".*" + name + "([\\d.]+).*", "$1"));
  }
}
