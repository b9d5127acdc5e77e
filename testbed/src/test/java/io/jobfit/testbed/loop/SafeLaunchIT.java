package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Settings that break a job on real YARN. Each test shows that the break is real, and that the job
 * runs with what jobfit advises.
 */
@Timeout(900)
class SafeLaunchIT {
  private static final String MAP_MB = "mapreduce.map.memory.mb";
  private static final String MAP_OPTS = "mapreduce.map.java.opts";
  private static final String MAX_SPLIT = "mapreduce.input.fileinputformat.split.maxsize";
  private static final int MB = 1 << 20;

  @TempDir static Path folder;
  private static Loop loop;

  @BeforeAll
  static void start() throws IOException {
    loop = new Loop(folder);
    loop.put(
        "/in/a",
        IntStream.range(0, 600_000)
            .mapToObj(i -> "w" + i % 1000 + " ")
            .collect(Collectors.joining()));
  }

  @AfterAll
  static void stop() {
    loop.close();
  }

  private static Map<String, String> with(
      Map<String, String> settings, Map<String, String> changes) {
    Map<String, String> both = new TreeMap<>(settings);
    both.putAll(changes);
    return both;
  }

  private static Loop.Execution submit(Class<?> job, Map<String, String> settings)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-Dmapreduce.map.maxattempts=1"));
    settings.forEach((key, value) -> arguments.add("-D" + key + "=" + value));
    return loop.run(loop.cluster.client(Loop.USER, List.of(), job.getName(), arguments));
  }

  private static JsonNode tune(Loop.Execution run, String policy, int nodes) throws Exception {
    assertThat(run.exit()).as(run.log()).isZero();
    Files.writeString(folder.resolve("policy.yaml"), "min_gain_percent: 1\n" + policy);
    Path history = run.histories().get(0);
    JsonNode answer =
        new ObjectMapper()
            .readTree(
                Loop.jobfit(
                    folder,
                    "tune",
                    "--format=json",
                    "--policy=policy.yaml",
                    "--nodes=" + nodes,
                    "--job=" + Loop.jobId(history),
                    "--from",
                    history.toString(),
                    history.resolveSibling(Loop.jobId(history) + "_conf.xml").toString()));
    System.out.println(answer.get("settings") + " " + answer.get("summary"));
    return answer;
  }

  private static Map<String, String> values(JsonNode settings) {
    Map<String, String> values = new TreeMap<>();
    settings
        .fields()
        .forEachRemaining(field -> values.put(field.getKey(), field.getValue().asText()));
    return values;
  }

  /** Runs the job, and again with its advice, which it returns. The output must be the same. */
  private static Map<String, String> adviceThatRuns(
      Class<?> job, Map<String, String> settings, String policy, int nodes) throws Exception {
    return adviceThatRuns(job, settings, tune(submit(job, settings), policy, nodes));
  }

  /** For a job that has just run. */
  private static Map<String, String> adviceThatRuns(
      Class<?> job, Map<String, String> settings, JsonNode answer) throws Exception {
    Map<String, String> advice = values(answer.get("settings"));
    List<String> output = loop.take("/out");
    Loop.Execution advised = submit(job, with(settings, advice));
    assertThat(advised.exit()).as(advised.log()).isZero();
    assertThat(loop.take("/out")).isNotEmpty().isEqualTo(output);
    return advice;
  }

  private static void assertFails(Class<?> job, Map<String, String> settings, String because)
      throws Exception {
    Loop.Execution broken = submit(job, settings);
    loop.take("/out");
    assertThat(broken.exit()).isOne();
    StringBuilder told = new StringBuilder(broken.log());
    for (Path history : broken.histories()) {
      told.append(Files.readString(history, StandardCharsets.ISO_8859_1));
    }
    assertThat(told).contains(because);
  }

  @Test
  void theHeapStaysAboveTheAdministratorsInitialHeap() throws Exception {
    Map<String, String> settings =
        with(
            Loop.WASTEFUL,
            Map.of(
                "mapreduce.admin.map.child.java.opts",
                "--add-opens=java.base/java.lang=ALL-UNNAMED -XX:+UseSerialGC -Xms450m"));
    Map<String, String> advice = adviceThatRuns(Hoarder.class, settings, "objective: resources", 1);
    assertThat(JobConf.parseMaximumHeapSizeMB(advice.get(MAP_OPTS))).isBetween(450, 715);
    assertFails(Hoarder.class, with(settings, Map.of(MAP_OPTS, "-Xmx410m")), "Exit code: 1");
  }

  /** The client believes in a minimum of 1024 MB, and the scheduler's is 128. */
  @Test
  void theHeapFitsTheRequestWhereTheClientIsWrongAboutTheMinimumAllocation() throws Exception {
    Map<String, String> settings =
        Map.of(
            "yarn.scheduler.minimum-allocation-mb",
            "1024",
            MAP_MB,
            "256",
            MAP_OPTS,
            "-Xmx96m",
            "mapreduce.task.io.sort.mb",
            "1");
    Loop.Execution plain = submit(Hoarder.class, settings);
    Map<String, String> advised =
        with(settings, adviceThatRuns(Hoarder.class, settings, tune(plain, "objective: time", 1)));
    assertThat(JobConf.parseMaximumHeapSizeMB(advised.get(MAP_OPTS)))
        .isLessThan(Integer.parseInt(advised.get(MAP_MB)));
    Path history = plain.histories().get(0);
    assertThat(
            Loop.jobfit(
                folder,
                "whatif",
                "--format=json",
                "--job=" + Loop.jobId(history),
                "--from",
                history.getParent().toString(),
                "-D",
                MAP_OPTS + "=-Xmx820m"))
        .contains("container could be too small");
  }

  /** On eight nodes, the smallest splits would be the fastest. */
  @Test
  void splitsStayAboveTheMinimumForANode() throws Exception {
    loop.put("/long/a", ("x".repeat(MB / 16 - 1) + "\n").repeat(16 * 64));
    Map<String, String> settings =
        Map.of(
            MAP_MB,
            "256",
            MAP_OPTS,
            "-Xmx128m",
            MAX_SPLIT,
            "" + 32 * MB,
            "mapreduce.input.fileinputformat.split.minsize.per.node",
            "" + 16 * MB);
    assertThat(adviceThatRuns(Dawdler.class, settings, "objective: time", 8))
        .containsEntry(MAX_SPLIT, "" + 16 * MB);
    assertFails(
        Dawdler.class,
        with(settings, Map.of(MAX_SPLIT, "" + 12 * MB)),
        "cannot be larger than maximum split size");
  }

  /** Each file has two days, and a task may write three. */
  @Test
  void largerSplitsOfADynamicInsertAreWithheldAndTheSessionIsRestored() throws Exception {
    for (int file = 0; file < 4; file++) {
      loop.put("/visits/" + file, "1,%d\n2,%d\n".formatted(2 * file, 2 * file + 1));
    }
    String session =
        Loop.lines(Loop.WASTEFUL, "SET %s=%s;\n")
            +
"""
CREATE EXTERNAL TABLE IF NOT EXISTS visits (id INT, d INT)
  ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/visits';
CREATE EXTERNAL TABLE IF NOT EXISTS daily (id INT) PARTITIONED BY (d INT) LOCATION '/daily';
SET hive.exec.max.dynamic.partitions.pernode=3;
SET hive.optimize.sort.dynamic.partition.threshold=-1;
SET hive.merge.mapfiles=false;
SET mapreduce.map.maxattempts=1;
SET mapreduce.input.fileinputformat.split.maxsize=8;
""";
    String insert = "INSERT OVERWRITE TABLE daily PARTITION (d) SELECT id, d FROM visits;\n";
    JsonNode answer = tune(loop.hive(session + insert), "objective: resources", 1);
    Map<String, String> advice = values(answer.get("settings"));
    assertThat(advice).containsKey(MAP_MB).doesNotContainKey(MAX_SPLIT);
    assertThat(answer.at("/withheld/0/policy_line").asText())
        .contains("allow_dynamic_partition_change");

    String set = "SET %s=%s;\n";
    Loop.Execution advised =
        loop.hive(
            session
                + Loop.lines(
                    with(advice, Map.of("jobfit.recommendation", answer.get("version").asText())),
                    set)
                + insert
                + Loop.lines(values(answer.get("restore")), set)
                + insert);
    assertThat(advised.exit()).as(advised.log()).isZero();
    assertThat(advised.values(MAP_MB)).containsExactly(advice.get(MAP_MB), "896");
    assertThat(advised.values("jobfit.recommendation"))
        .containsExactly(answer.get("version").asText(), null);

    Loop.Execution broken =
        loop.hive(session + Loop.lines(values(answer.at("/withheld/0/settings")), set) + insert);
    assertThat(broken.exit()).isOne();
    assertThat(Files.readString(broken.histories().get(0), StandardCharsets.ISO_8859_1))
        .contains("too many dynamic partitions");
  }

  @Test
  void theManualsWhitelistLetsHiveSetWhatMayBeAdvisedAndNoMore() throws Exception {
    String script =
        Stream.of(
                "mapreduce.task.io.sort.mb",
                "mapreduce.task.io.sort.factor",
                "mapreduce.map.sort.spill.percent",
                "mapreduce.map.output.compress",
                "mapreduce.map.resource.memory-mb",
                "mapreduce.reduce.shuffle.parallelcopies",
                "mapreduce.reduce.input.buffer.percent",
                "mapreduce.input.fileinputformat.split.minsize",
                "mapreduce.job.reduces",
                "hive.exec.reducers.bytes.per.reducer",
                "mapreduce.job.jar")
            .map(key -> "SET " + key + "=1;\n")
            .collect(Collectors.joining());
    assertThat(loop.hive(script).log()).contains("Cannot modify mapreduce.job.jar at runtime");
  }
}
