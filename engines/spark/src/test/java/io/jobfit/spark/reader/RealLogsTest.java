package io.jobfit.spark.reader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.testing.Logs;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real logs of Spark 1 to 4, and the answers of Spark's own history server about some of them. */
class RealLogsTest {
  private static Map<String, LogContent> contents;

  private static synchronized Map<String, LogContent> contents() throws IOException {
    if (contents == null) {
      contents = Logs.read(Logs.samples());
    }
    return contents;
  }

  private static List<SparkRun> runsUnder(String folder) throws IOException {
    return Logs.runs(
        contents().entrySet().stream()
            .filter(file -> file.getKey().contains(folder))
            .map(Map.Entry::getValue)
            .toList());
  }

  private static SparkRun run(String file) throws IOException {
    return runsUnder(file).get(0);
  }

  private static JsonNode answer(String name) throws IOException {
    return new ObjectMapper()
        .readTree(
            Logs.samples()
                .get(
                    "spark-logs/apache-spark/HistoryServerExpectations/"
                        + name
                        + "_expectation.json"));
  }

  private static long time(JsonNode text) {
    return Instant.parse(text.asText().replace("GMT", "Z")).toEpochMilli();
  }

  @Test
  void applicationsAgreeWithTheHistoryServer() throws IOException {
    Map<String, SparkRun> runs =
        runsUnder("apache-spark/").stream().collect(Collectors.toMap(SparkRun::jobId, run -> run));
    int compared = 0;
    for (JsonNode application : answer("application_list_json")) {
      for (JsonNode attempt : application.get("attempts")) {
        SparkRun run =
            runs.get(
                application.get("id").asText()
                    + (attempt.has("attemptId") ? "_" + attempt.get("attemptId").asText() : ""));
        if (run != null) {
          compared++;
          assertThat(List.of(run.name(), run.user(), run.launchMs(), run.finishMs()))
              .containsExactly(
                  application.get("name").asText(),
                  attempt.get("sparkUser").asText(),
                  attempt.get("startTimeEpoch").asLong(),
                  attempt.get("endTimeEpoch").asLong());
        }
      }
    }
    assertThat(compared).isEqualTo(18);
  }

  @ParameterizedTest
  @CsvSource({
    "stage_list_json,local-1422981780767",
    "one_stage_json,local-1422981780767",
    "stage_with_accumulable_json,local-1426533911241",
    "excludeOnFailure_for_stage,app-20180109111548-0000",
    "excludeOnFailure_node_for_stage,application_1516285256255_0012",
    "stage_list_with_peak_metrics,app-20200706201101-0003",
    "stage_with_speculation_summary,application_1628109047826_1317105",
    "one_stage_json_with_partitionId,local-1642039451826"
  })
  void stagesAndTasksAgreeWithTheHistoryServer(String name, String file) throws IOException {
    SparkRun run = run(file);
    JsonNode answer = answer(name);
    for (JsonNode theirs : answer.isArray() ? answer : List.of(answer)) {
      Stage ours =
          run.dag().stages().stream()
              .filter(stage -> stage.id() == theirs.get("stageId").asInt())
              .findFirst()
              .orElseThrow();
      TaskTotals all = ours.succeeded().plus(ours.wasted());
      assertThat(List.of(run.startMs() + ours.submitMs(), run.startMs() + ours.finishMs()))
          .containsExactly(time(theirs.get("submissionTime")), time(theirs.get("completionTime")));
      assertThat(ours.status() == Stage.Status.FAILED)
          .isEqualTo(theirs.get("status").asText().equals("FAILED"));
      assertThat(List.of(ours.partitions(), ours.succeeded().count(), ours.wasted().count()))
          .containsExactly(
              theirs.get("numTasks").asInt(),
              theirs.get("numCompleteTasks").asInt(),
              theirs.get("numFailedTasks").asInt() + theirs.get("numKilledTasks").asInt());
      Map.of(
              "executorRunTime",
              all.runMs(),
              "jvmGcTime",
              all.gcMs(),
              "executorDeserializeTime",
              all.deserializeMs(),
              "inputBytes",
              all.inputBytes(),
              "inputRecords",
              all.inputRecords(),
              "outputBytes",
              all.outputBytes(),
              "shuffleReadBytes",
              all.shuffleReadBytes(),
              "shuffleReadRecords",
              all.shuffleReadRecords(),
              "shuffleWriteBytes",
              all.shuffleWriteBytes(),
              "diskBytesSpilled",
              all.diskSpillBytes())
          .forEach(
              (field, value) ->
                  assertThat(value)
                      .as("%s of stage %d", field, ours.id())
                      .isEqualTo(theirs.get(field).asLong()));
      for (JsonNode task : theirs.path("tasks")) {
        assertThat(ours.tasks())
            .map(
                one ->
                    List.of(
                        one.index(),
                        run.startMs() + one.launchMs(),
                        one.metrics().durationMs(),
                        one.speculative(),
                        run.dag().executors().get(one.executor()).id()))
            .contains(
                List.of(
                    task.get("index").asInt(),
                    time(task.get("launchTime")),
                    task.get("duration").asLong(),
                    task.get("speculative").asBoolean(),
                    task.get("executorId").asText()));
      }
    }
  }

  @Test
  void executorsAgreeWithTheHistoryServer() throws IOException {
    SparkRun run = run("application_1553914137147_0018");
    List<List<Object>> expected = new ArrayList<>();
    for (JsonNode theirs : answer("executor_list_with_executor_metrics_json")) {
      long heap = theirs.at("/peakMemoryMetrics/JVMHeapMemory").asLong();
      if (theirs.get("id").asText().equals("driver")) {
        assertThat(run.driverPeakHeapBytes()).isEqualTo(heap);
      } else {
        expected.add(
            List.of(
                theirs.get("id").asText(),
                theirs.get("maxTasks").asInt(),
                theirs.get("totalDuration").asLong(),
                heap));
      }
    }
    assertThat(run.dag().executors())
        .map(one -> List.<Object>of(one.id(), one.slots(), one.busyMs(), one.peakHeapBytes()))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void onlyTheLogsThatTheirAuthorsCutOrBrokeAreDamaged() throws IOException {
    contents()
        .forEach(
            (path, content) -> {
              if (path.contains("Expectations")) {
                assertThat(content.verdict()).as(path).isEqualTo(FileVerdict.UNRELATED);
              } else if (content.verdict() != FileVerdict.WHOLE) {
                assertThat(path).containsAnyOf("cluster_information", "malformed", "0001_1.zstd");
                assertThat(content.jobs()).hasSize(1);
              }
            });
  }

  @Test
  void oneLogInTwoLayoutsGivesOneRun() throws IOException {
    assertThat(runsUnder("db_sim_eventlog"))
        .hasSize(1)
        .isEqualTo(runsUnder("eventlog_v2_local-1623876083964"));
  }

  @Test
  void kindsAndAttemptsAreTold() throws IOException {
    assertThat(run("local-1596020211915").kind()).isEqualTo(ApplicationKind.STREAM);
    assertThat(run("local-1596020211915").traits()).contains(Trait.STATEFUL);
    assertThat(run("databricks-eventlog").kind()).isEqualTo(ApplicationKind.BATCH);
    assertThat(runsUnder("multiple_attempts"))
        .map(run -> run.jobId().replace("application_1724877841851_0016", ""))
        .containsExactly("_1", "_2", "_3", "_4");
    assertThat(runsUnder("kubeflow/rolling").stream().map(SparkRun::family).distinct()).hasSize(2);
  }

  @Test
  void theThreeSweepsAreThreeFamiliesEachWithTheSameStages() throws IOException {
    Map<String, Integer> runs = new HashMap<>();
    Set<String> families = new HashSet<>();
    Logs.eachShared(
        "spark-sweeps.tar.xz",
        (path, bytes) -> {
          for (SparkRun run : Logs.runs(List.of(Logs.read(path, bytes)))) {
            assertThat(run.canBeBaseline()).as(path).isTrue();
            families.add(run.family());
            runs.merge(
                run.family()
                    + run.submissionKey()
                    + run.dag().stages().stream()
                        .map(Stage::key)
                        .collect(Collectors.toCollection(TreeSet::new)),
                1,
                Integer::sum);
          }
        });
    assertThat(families).hasSize(3);
    assertThat(runs.values()).containsExactlyInAnyOrder(39, 45, 153);
  }
}
