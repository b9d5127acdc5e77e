package io.jobfit.evaluation;

import static io.jobfit.evaluation.Recordings.runs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints and checks the figures of docs/accuracy.md, on real runs. */
class AccuracyIT {
  private static final String REDUCES = "mapreduce.job.reduces";
  private static final String BYTES_PER_REDUCER = "hive.exec.reducers.bytes.per.reducer";

  private static Map<String, JsonNode> backtest(Path history) throws IOException {
    JsonNode answer = Commands.jobfit("backtest", "--pairs", "--from", history, "--format=json");
    Map<String, JsonNode> rows = new HashMap<>();
    System.out.println(history.getFileName());
    for (JsonNode row : answer.findParents("scope")) {
      System.out.println(row);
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
    // Only the short stages have repeats, and they are noisier than the cluster, whose width they
    // get.
    assertThat(rows.get("all same_settings seconds").get("coverage_percent").asDouble())
        .isBetween(60.0, 90.0);
    for (String runs : List.of("all", "other_settings")) {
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
    // These few pairs differ in input, and get the width that all far questions share.
    assertThat(rows.get("all same_settings seconds").get("coverage_percent").asDouble())
        .isBetween(60.0, 90.0);
    for (String runs : List.of("all", "other_settings")) {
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

  @Test
  void eightTimesTheInputOfShortTasksFallsInsideItsInterval() throws Exception {
    Score score = atEightTimesTheInput("word-count/count", "cooccurrence-pairs/pairs", "sort/sort");
    assertThat(score.error()).isLessThan(0.18);
    assertThat(score.coverage()).isBetween(0.7, 0.9);
  }

  @Test
  void moreInputInFilesThatTheHistoryDoesNotCountFallsInsideItsInterval() throws Exception {
    Score score = atEightTimesTheInput("join/join");

    assertThat(score.error()).isLessThan(0.18);
    assertThat(score.coverage()).isGreaterThan(0.9);
  }

  private static Score atEightTimesTheInput(String... jobs) throws Exception {
    List<Trial> trials = new ArrayList<>();
    for (String job : jobs) {
      List<Run> longer = runs(Recordings.longTasks().resolve(job));
      for (Run source : runs(Recordings.corpus().resolve(job).resolve("small"))) {
        List<Run> all = Stream.concat(Stream.of(source), longer.stream()).toList();
        Backtest.fromOneRun(MapReduceEngine.INSTANCE, all, ClusterSpec.undeclared("c")).stream()
            .filter(trial -> trial.baselineJobId().equals(source.jobId()))
            .forEach(trials::add);
      }
    }
    Score score = Score.of(trials, Trial.Measure.SECONDS).orElseThrow();

    System.out.println("Eight times the input of " + List.of(jobs) + ": " + score);
    return score;
  }

  /** No real run had the advised settings. The nearest differ from the first in reducers alone. */
  @Test
  void fromOneReducerAloneQuery50GetsAdviceThatTheRealRunsBearOut(@TempDir Path store)
      throws Exception {
    List<Object> nightly =
        new ArrayList<>(List.of("nightly", "--format=json", "--store", store, "--history"));
    nightly.addAll(query50(1));
    Path output = Path.of(Commands.jobfit(nightly.toArray()).get("output").asText());
    JsonNode advice = new ObjectMapper().readTree(output.resolve("recommendations.json").toFile());
    Map<String, String> block = new HashMap<>();
    advice.forEach(row -> block.put(row.get("setting").asText(), row.get("recommended").asText()));
    JsonNode script = advice.get(0);

    assertThat(Set.copyOf(advice.findValuesAsText("script")))
        .singleElement()
        .asString()
        .startsWith("hive-");
    assertThat(block).containsEntry(REDUCES, "-1").containsKey(BYTES_PER_REDUCER);

    // Hive divides a stage's input by the bytes per reducer, and rounds up.
    Run join = longest(runs(query50(1).get(0)));
    double bytes = join.counters().map().get("HDFS_BYTES_READ");
    int reducers = (int) Math.ceil(bytes / Double.parseDouble(block.get(BYTES_PER_REDUCER)));
    assertThat(reducers).as("up to two waves of 16").isBetween(10, 32);

    JsonNode stage =
        Commands.jobfit(
            "whatif",
            "--format=json",
            "--store",
            store,
            "--job",
            join.jobId(),
            "-D" + REDUCES + "=-1",
            "-D" + BYTES_PER_REDUCER + "=" + block.get(BYTES_PER_REDUCER));
    System.out.printf(
        "Query 50, %d reducers: %.0f s (%.0f to %.0f) in place of %.0f. Its join with only those"
            + " changed: %.0f s%n",
        reducers,
        script.get("seconds_after").asDouble(),
        script.get("seconds_after_low").asDouble(),
        script.get("seconds_after_high").asDouble(),
        script.get("seconds_before").asDouble(),
        stage.get("seconds").asDouble());
    for (int nearest : new int[] {10, 20}) {
      List<List<Run>> real = query50(nearest).stream().map(Recordings::runs).toList();
      double whole = mean(real, stages -> stages.stream().mapToDouble(Run::seconds).sum());
      double ofJoin = mean(real, stages -> longest(stages).seconds());
      System.out.printf("Real, %d reducers: %.0f s. Its join: %.0f s%n", nearest, whole, ofJoin);

      assertThat(whole)
          .isBetween(
              script.get("seconds_after_low").asDouble(),
              script.get("seconds_after_high").asDouble());
      assertThat(stage.get("seconds").asDouble()).isCloseTo(ofJoin, withinPercentage(15));
    }
  }

  /** The executions with so many reducers, which start when the last map has ended. */
  private static List<Path> query50(int reducers) throws Exception {
    String name = "reduces" + reducers + "-copies\\d+-slowstart1";
    try (Stream<Path> folders = Files.list(Recordings.hive().resolve("query50"))) {
      return folders.filter(one -> one.getFileName().toString().matches(name)).sorted().toList();
    }
  }

  private static Run longest(List<Run> stages) {
    return Collections.max(stages, Comparator.comparing(Run::seconds));
  }

  private static double mean(List<List<Run>> executions, ToDoubleFunction<List<Run>> seconds) {
    return executions.stream().mapToDouble(seconds).average().orElseThrow();
  }
}
