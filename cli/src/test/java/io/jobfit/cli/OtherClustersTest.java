package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.run.RunStatus;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Questions on real history that other people recorded. */
class OtherClustersTest {
  @ParameterizedTest
  @ValueSource(strings = {"reduces1-copies5-slowstart1", "reduces1-copies10-slowstart1"})
  void fromOneReducerAloneTenArePredictedWithinATenthOfTheReal195Seconds(String execution)
      throws Exception {
    Path folder = RealData.hive().resolve("query50").resolve(execution);
    String id = join(folder).jobId();
    Object[] itsFiles;
    try (Stream<Path> files = Files.walk(folder)) {
      itsFiles =
          files
              .filter(file -> file.getFileName().toString().startsWith(id))
              .map(file -> "--from=" + file)
              .toArray();
    }
    Stream<Object> question =
        Stream.of("whatif", "--job", id, "-D", "mapreduce.job.reduces=10", "--format", "json");
    JsonNode answer = Invocation.of(Stream.concat(question, Stream.of(itsFiles)).toArray()).json();
    assertThat(answer.get("evidence_runs").asInt()).isEqualTo(1);
    assertThat(answer.get("seconds").asDouble()).isCloseTo(195, withinPercentage(10));
  }

  @Test
  void aQueryForcedToOneReducerIsGivenSeveral() throws Exception {
    Path folder = RealData.hive().resolve("query50/reduces1-copies5-slowstart1");
    JsonNode advice =
        Invocation.of("tune", "--job", join(folder).jobId(), "--from", folder, "--format", "json")
            .json();
    assertThat(advice.at("/settings/mapreduce.job.reduces").asInt()).isNotIn(0, 1, 2, 3, 4);
    assertThat(advice.at("/script/seconds_after").asDouble())
        .isLessThan(advice.at("/script/seconds_before").asDouble() - 200);
  }

  @Test
  void everyHadoopsSuccessfulRunsReplayToTheirOwnTime() throws Exception {
    Path samples = RealData.shared("history-samples");
    List<Run> runs =
        MapReduceEngine.runsAmong(
                HistoryFiles.inspect(List.of(samples.toString()), "default", InstalledEngines.ALL)
                    .runs())
            .stream()
            .filter(run -> run.status() == RunStatus.SUCCEEDED && Observation.possible(run))
            .toList();
    assertThat(runs).hasSizeGreaterThan(7);
    for (Run run : runs) {
      var context =
          new ClusterContext(ClusterSpec.undeclared("default"), ClusterStatsCollector.of(run));
      var job = new Forecaster(run, List.of(run), context);
      assertThat(job.forecast(Question.AS_IT_RAN).seconds())
          .as(run.jobId())
          .isCloseTo(run.seconds(), withinPercentage(0.1));
      assertThat(
              Invocation.of("profile", "--job", run.jobId(), "--from", samples, "--format", "json")
                  .json()
                  .get("maps"))
          .isNotEmpty();
    }
  }

  /** Stage-1, the long join. */
  private static Run join(Path execution) {
    return MapReduceEngine.runsAmong(
            HistoryFiles.read(List.of(execution.toString()), "default", InstalledEngines.ALL)
                .runs())
        .stream()
        .filter(run -> run.family().endsWith("-stage-1"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void hiveRunsWithOtherReducersArePredictedWithinEightPercentFromOneRunAlone() throws Exception {
    JsonNode scores =
        Invocation.of("backtest", "--pairs", "--from", RealData.hive(), "--format", "json").json();
    assertThat(scores.get("families"))
        .filteredOn(row -> row.get("runs").asText().equals("other_reducers"))
        .hasSize(4)
        .allMatch(row -> row.get("error_percent").asDouble() < 15);
    JsonNode overall = scores.at("/overall/3");
    assertThat(overall.get("runs").asText()).isEqualTo("other_reducers");
    assertThat(overall.get("error_percent").asDouble()).isLessThan(8);
    assertThat(overall.get("last_time_error_percent").asDouble()).isGreaterThan(20);
    for (String settings : List.of("/overall/0", "/overall/2")) {
      assertThat(scores.at(settings + "/coverage_percent").asDouble()).isBetween(70.0, 90.0);
    }
    // Only the short stages have repeats, and they are noisier than the cluster, whose width they
    // get.
    assertThat(scores.at("/overall/1/coverage_percent").asDouble()).isBetween(60.0, 90.0);
  }
}
