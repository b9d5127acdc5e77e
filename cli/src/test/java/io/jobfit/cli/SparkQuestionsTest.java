package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the sample's real Spark applications, which lie beside its MapReduce jobs. */
class SparkQuestionsTest {
  private static final Path HISTORY = RealData.SAMPLE.getParent();
  private static final Path SPARK = HISTORY.resolve("spark-events");

  private static JsonNode ask(String command, String job, String... more) throws IOException {
    return Invocation.of(
            Stream.concat(
                    Stream.of(command, "--format=json", "--job", job, "--from", SPARK),
                    Stream.of(more))
                .toArray())
        .json();
  }

  @Test
  void inspectListsBothEnginesWithNoFlag() throws IOException {
    JsonNode found = Invocation.of("inspect", HISTORY, "--strict", "--format=json").json();
    assertThat(found.get("runs").findValuesAsText("execution_engine"))
        .hasSize(17)
        .filteredOn("spark"::equals)
        .hasSize(3);
    assertThat(found.get("runs"))
        .allSatisfy(run -> assertThat(run.get("tasks").asInt()).isPositive());
  }

  @Test
  void oneExecutorIsSlowerAndUsesLessMemory() throws IOException {
    JsonNode one = ask("whatif", "sales-report", "-Dspark.executor.instances=1");
    JsonNode four = ask("whatif", "sales-report", "-Dspark.executor.instances=4");
    assertThat(one.get("seconds").asDouble()).isGreaterThan(four.get("seconds").asDouble());
    assertThat(one.get("gb_seconds").asDouble()).isLessThan(four.get("gb_seconds").asDouble());
  }

  @Test
  void explainNamesTheSkewedStage() throws IOException {
    JsonNode answer = ask("explain", "data-skew");
    assertThat(answer.at("/findings/0/finding").asText()).isEqualTo("data_skew");
    assertThat(answer.at("/findings/0/side").asText()).isEqualTo("stage 1");
  }

  private static JsonNode size(Path folder, String query) throws IOException {
    return Invocation.of(
            "size",
            Files.writeString(folder.resolve("query.yaml"), query),
            "--from",
            HISTORY,
            "--format=json")
        .json();
  }

  @Test
  void executorsAreFittedToEachNodeTypeAndMoreNodesAreNoSlower(@TempDir Path folder)
      throws IOException {
    JsonNode candidates =
        size(
                folder,
                "workload: [{job: sales-report, input_scale: 3000}]\n"
                    + "nodes: [2, 8]\n"
                    + "node_types: [m5.xlarge, m5.4xlarge]")
            .get("candidates");
    assertThat(candidates)
        .hasSize(4)
        .allSatisfy(
            one -> {
              JsonNode settings = one.at("/jobs/0/settings");
              assertThat(settings.get("spark.cores.max").asInt())
                  .isBetween(
                      3,
                      one.get("nodes").asInt()
                          * (one.get("node_type").asText().equals("m5.xlarge") ? 4 : 16));
            });
    assertThat(candidates.get(1).get("seconds").asDouble())
        .isLessThan(0.7 * candidates.get(0).get("seconds").asDouble());
  }

  @Test
  void sparkAndMapReduceCompeteInOneWorkloadEachWithItsOwnSettings(@TempDir Path folder)
      throws IOException {
    String nodes =
        "nodes: 1\n"
            + "node_types: [m4.large]\n"
            + "settings: {mapreduce.task.io.sort.mb: [50], spark.executor.memory: [2g]}\n";
    JsonNode both =
        size(folder, nodes + "workload: [{job: sales-report}, {job: sessionize, after: []}]")
            .at("/candidates/0");
    assertThat(both.at("/jobs/0/settings/spark.executor.memory").asText()).isEqualTo("2g");
    assertThat(both.at("/jobs/1/settings/mapreduce.task.io.sort.mb").asText()).isEqualTo("50");
    assertThat(both.get("seconds").asDouble())
        .isGreaterThan(
            Math.max(both.at("/jobs/0/seconds").asDouble(), both.at("/jobs/1/seconds").asDouble()));
  }

  @Test
  void aTimelineHasEveryTaskAndEndsWhenTheWhatIfDoes() throws IOException {
    JsonNode timeline = ask("timeline", "data-skew");
    assertThat(timeline.get("tasks")).hasSize(4 + 8 + 1);
    assertThat(timeline.get("seconds").asDouble())
        .isEqualTo(ask("whatif", "data-skew").get("seconds").asDouble());
    Invocation.of("timeline", "--from", HISTORY, "--job", "data-skew,sessionize")
        .assertRefused(1, "spark and mapreduce");
  }

  @Test
  void aLaterRunIsBackTestedFromAnEarlierOne() throws IOException {
    assertThat(ask("backtest", "sales-report").at("/overall/0/trials").asInt()).isOne();
  }

  @Test
  void anApplicationsIdNamesThatRunAndNotItsFamilysLatest() throws IOException {
    String first = "app-20261225025944-0001";
    assertThat(ask("explain", first).get("job_id").asText()).isEqualTo(first);
    assertThat(ask("explain", "sales-report").get("job_id").asText()).isNotEqualTo(first);
  }

  @Test
  void yarnsLimitOnContainersDoesNotHoldForAStandaloneCluster() throws IOException {
    assertThat(
            ask("whatif", "sales-report", "-Dspark.executor.memory=16g").get("seconds").asDouble())
        .isPositive();
  }

  @Test
  void logsWithoutAModelAreExplainedAndAnIdWithoutItsAttemptNamesTheLast() throws IOException {
    Path logs = RealData.sparkLogs();
    for (String[] run :
        new String[][] {
          {
            "nvidia/multiple_attempts",
            "application_1724877841851_0016",
            "application_1724877841851_0016_4"
          },
          {
            "apache-spark/spark-events",
            "application_1578436911597_0052",
            "application_1578436911597_0052"
          },
          {"sync", "app-20220304222044-0000", "app-20220304222044-0000"}
        }) {
      for (String command : List.of("explain", "tune")) {
        assertThat(
                Invocation.of(
                        command, "--format=json", "--job", run[1], "--from", logs.resolve(run[0]))
                    .json()
                    .get("job_id")
                    .asText())
            .isEqualTo(run[2]);
      }
    }
  }
}
