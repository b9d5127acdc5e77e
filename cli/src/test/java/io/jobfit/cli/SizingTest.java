package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.jobfit.api.ClusterOption;
import io.jobfit.api.ClusterSizer;
import io.jobfit.api.SizingQuery;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SizingTest {
  static final Path QUERIES = Invocation.ROOT.resolve("conf/queries");
  static final Path IMITATED = Invocation.ROOT.resolve("test-resources/node-types.csv");

  @TempDir Path temp;

  private static JsonNode size(Object query) throws IOException {
    return Invocation.of("size", query, "--from", RealData.SAMPLE, "--format", "json").json();
  }

  @Test
  void moreNodesMakeAJobOfManyMapsFaster() throws IOException {
    JsonNode answer = size(QUERIES.resolve("more-nodes.yaml"));
    assertThat(answer.get("best").isNull()).isTrue();
    assertThat(answer.get("candidates"))
        .extracting(one -> one.get("nodes").asInt())
        .containsExactly(1, 2, 4, 8);
    assertThat(answer.at("/candidates/0/seconds")).isEqualTo(answer.at("/today/seconds"));
    assertThat(answer.at("/candidates/3/seconds").asDouble())
        .isLessThan(answer.at("/today/seconds").asDouble() / 2);
  }

  @Test
  void aJobOnItsWayToProductionGetsItsSortBufferMended() throws IOException {
    JsonNode best = size(QUERIES.resolve("to-production.yaml")).get("best");
    assertThat(best.at("/jobs/0/settings/mapreduce.task.io.sort.mb").asInt()).isGreaterThan(1);
    assertThat(best.get("evidence").asText()).isEqualTo("specifications");
    assertThat(best.get("usd").asDouble())
        .isCloseTo(10 * 0.192 * best.get("seconds").asDouble() / 3600, within(1e-9));
  }

  @Test
  void theBestIsTheCheapestCandidateWhoseUpperEndMeetsTheDeadline() throws IOException {
    JsonNode answer = size(QUERIES.resolve("cheapest-in-time.yaml"));
    assertThat(answer.at("/best/seconds_high").asDouble()).isLessThanOrEqualTo(2700);
    assertThat(answer.get("candidates"))
        .filteredOn(one -> one.get("seconds_high").asDouble() <= 2700)
        .allMatch(one -> one.get("usd").asDouble() >= answer.at("/best/usd").asDouble());
    assertThat(answer.get("frontier").findValues("usd").stream().map(JsonNode::asDouble).toList())
        .hasSizeGreaterThan(2)
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void spotNodesStartInTheCheapHours() throws IOException {
    assertThat(size(QUERIES.resolve("spot-by-night.yaml")).at("/best/start_hour_utc").asDouble())
        .isBetween(5.0, 10.0);
  }

  @Test
  void anInputPathIsListedAsHadoopWouldListIt() throws IOException {
    Path input = Files.createDirectories(temp.resolve("in/day=1"));
    Files.write(input.resolve("part-0.gz"), new byte[3 << 20]);
    Files.write(input.resolve("part-1"), new byte[1 << 20]);
    Files.write(input.resolve("_SUCCESS"), new byte[1 << 20]);
    JsonNode answer =
        size(Files.writeString(temp.resolve("q.yaml"), "workload: {job: page-views, input: in}"));
    assertThat(answer.at("/notes/0").asText())
        .contains("4 MB in 2 files, 75% of it compressed and 1 file unsplittable");
  }

  @Test
  void aHiveQueryTakesAsLongAsItsStagesAndTheGapsBetweenThem() throws Exception {
    Path execution = RealData.hive().resolve("query50/reduces1-copies5-slowstart1");
    List<Run> stages =
        MapReduceEngine.runsAmong(
            HistoryFiles.read(List.of(execution.toString()), "default", InstalledEngines.ALL)
                .runs());
    double real =
        (stages.stream().mapToLong(Run::finishMs).max().orElseThrow()
                - stages.stream().mapToLong(Run::startMs).min().orElseThrow())
            / 1000.0;
    for (String workload : List.of(stages.get(0).unitKey(), "last night")) {
      Path query = Files.writeString(temp.resolve("q.yaml"), "workload: " + workload);
      assertThat(
              Invocation.of("size", query, "--from", execution, "--format", "json")
                  .json()
                  .at("/today/seconds")
                  .asDouble())
          .isCloseTo(real, withinPercentage(3));
    }
  }

  @Test
  void theJavaApiGivesTheCommandsAnswer() throws IOException {
    ClusterSizer sizer = ClusterSizer.from(RealData.SAMPLE.toString()).open();
    SizingQuery query =
        new SizingQuery()
            .job("sessionize", Map.of("input_scale", 100))
            .nodes(10, 10)
            .nodeTypes("m5.xlarge")
            .tuneSettings()
            .minimizeTime();
    ClusterOption best = sizer.answer(query).best().orElseThrow();
    assertThat(best.seconds())
        .isEqualTo(size(QUERIES.resolve("to-production.yaml")).at("/best/seconds").asDouble());
    assertThat(best.settings().get("sessionize")).containsKey("mapreduce.task.io.sort.mb");
    assertThat(sizer.answer(query.deadline(Duration.ofSeconds(1))).nearestMiss()).isPresent();
    assertThatThrownBy(() -> sizer.answer(query.nodeTypes("m5.xlarg")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Did you mean m5.xlarge?");
  }

  @Test
  void aWhatIfOnAnotherTypeUsesTheBenchmarksThatAreInSight() throws Exception {
    Path recorded = RealData.nodeTypes();
    List<Object> question =
        new ArrayList<>(
            List.of(
                "whatif",
                "--job",
                "word-count-count",
                "--format",
                "json",
                "--catalogue",
                IMITATED));
    question.addAll(
        List.of(
            "--from",
            recorded.resolve("standard/workload"),
            recorded.resolve("standard/custom"),
            recorded.resolve("throttled/custom")));
    question.addAll(List.of("--node-type", "throttled"));
    Invocation moved = Invocation.of(question.toArray());
    double real =
        Invocation.of(
                "whatif",
                "--job",
                "word-count-count",
                "--format",
                "json",
                "--from",
                recorded.resolve("throttled/workload"))
            .json()
            .get("seconds")
            .asDouble();
    assertThat(moved.err()).contains("from paired profiles");
    assertThat(moved.json().get("seconds").asDouble()).isCloseTo(real, withinPercentage(25));
  }

  @Test
  void theBenchmarksCommandStampsAndProfilesItsJobs() {
    assertThat(
            Invocation.of("benchmark", "--node-type", "m5.xlarge", "--kind", "fixed", "--dry-run")
                .out())
        .startsWith("hadoop jar ")
        .contains(
            "-Djobfit.node.type=m5.xlarge", "-Dmapreduce.task.profile=true", " benchmark fixed ");
    Invocation.of("benchmark", "--node-type", "a", "--hadoop", "false")
        .assertRefused(1, "ended with code 1");
  }

  /** Hadoop 2's answer, imitated. The testbed asks a real ResourceManager of Hadoop 3. */
  @Test
  void aClusterFileCountsOnlyTheRunningNodes() throws IOException {
    String node =
        "{\"state\":\"%s\",\"usedMemoryMB\":%d,\"availMemoryMB\":%d,\"usedVirtualCores\":5,\"availableVirtualCores\":-1}";
    byte[] body =
        "{\"nodes\":{\"node\":[%s,%s,%s]}}"
            .formatted(
                node.formatted("RUNNING", 0, 8192),
                node.formatted("RUNNING", 8000, 192),
                node.formatted("LOST", 0, 0))
            .getBytes(UTF_8);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/ws/v1/cluster/nodes",
        exchange -> {
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    try {
      Invocation file =
          Invocation.of(
              "cluster",
              "--resource-manager",
              "127.0.0.1:" + server.getAddress().getPort() + "/cluster",
              "--node-type",
              "m5.xlarge");
      assertThat(ClusterFile.read(Files.writeString(temp.resolve("c.yaml"), file.out())))
          .isEqualTo(new ClusterSpec("default", 2, 8192, 4, "m5.xlarge", null, null, null));
    } finally {
      server.stop(0);
    }
  }
}
