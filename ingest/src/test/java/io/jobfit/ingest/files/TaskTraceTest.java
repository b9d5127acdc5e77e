package io.jobfit.ingest.files;

import static io.jobfit.ingest.files.ImitatedJob.END;
import static io.jobfit.ingest.files.ImitatedJob.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.Hashes;
import io.jobfit.contract.Probe;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.Problem;
import io.jobfit.core.testing.Fuzzer;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.starfish.InputPaths;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.whatif.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On imitated traces, whose figures divide evenly. */
class TaskTraceTest {
  private static final String ITEMS = ImitatedJob.map("hdfs://nn:50001/data/items.tbl", 7000);

  @TempDir Path folder;
  private ImitatedJob job;

  @BeforeEach
  void write() throws IOException {
    job = new ImitatedJob(folder).withHistory().withTraces();
  }

  private HistoryFiles.Result read() {
    return HistoryFiles.read(List.of(folder.toString()), "c", MapReduceOnly.ENGINES);
  }

  private static JobProfile profile(Run run) {
    return Profiles.of(
            run, new ClusterContext(ClusterSpec.undeclared("c"), MapReduceClusterStats.NONE))
        .orElseThrow();
  }

  private JobProfile profile() {
    assertThat(read().problems()).isEmpty();
    return profile(MapReduceEngine.runsAmong(read().runs()).get(0));
  }

  @Test
  void aByteOrderMarkDoesNotCostATraceItsFirstLine() throws IOException {
    JobProfile plain = profile();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path trace : files.filter(file -> file.toString().endsWith(".profile")).toList()) {
        Files.writeString(trace, "\ufeff" + Files.readString(trace));
      }
    }
    assertThat(profile()).isEqualTo(plain);
  }

  /** Checks pairs such as {@code "MAP_CPU_COST 40000, READ 6"}. */
  private static void assertMeasured(TaskProfile side, String pairs) {
    Map<String, Field> fields = new HashMap<>();
    Stream.of(side.statistics(), side.costFactors(), side.dataflow(), side.timings())
        .forEach(kind -> kind.forEach((name, field) -> fields.put(name.toString(), field)));
    for (String pair : pairs.split(", ", -1)) {
      String[] words = pair.split(" ", -1);
      assertThat(fields).containsKey(words[0]);
      assertThat(fields.get(words[0]).origin()).as(pair).isEqualTo(Origin.MEASURED);
      assertThat(fields.get(words[0]).value())
          .as(pair)
          .isCloseTo(Double.parseDouble(words[1]), withinPercentage(0.01));
    }
  }

  @Test
  void aMapsNestedTimesAreTakenApart() {
    TaskProfile orders = profile().maps().get(0);

    assertMeasured(
        orders,
        "READ_HDFS_IO_COST 60, MAP_CPU_COST 40000, PARTITION_CPU_COST 100, SERDE_CPU_COST 300,"
            + " SORT_CPU_COST 50, COMBINE_CPU_COST 1000, WRITE_LOCAL_IO_COST 20, READ_LOCAL_IO_COST"
            + " 5, MERGE_CPU_COST 200");
    assertMeasured(
        orders,
        "SETUP 2002, READ 6, MAP 40, COLLECT 0.8192, SPILL 6, MERGE 0.384, CLEANUP 1, PROFILER 5,"
            + " TOTAL 2995");
    assertMeasured(
        orders,
        "MAP_NUM_SPILLS 2, MAP_RECS_PER_BUFF_SPILL 1024, MAP_RECORDS_PER_SPILL 256, MAP_SPILL_SIZE"
            + " 5632, COMBINE_SIZE_SEL 0.25, INPUT_PAIR_WIDTH 100");
    assertMeasured(
        orders, "STARTUP_MEM 9000000, SETUP_MEM 4096, MAP_MEM_PER_RECORD 64, CLEANUP_MEM 0");
    assertThat(orders.dataflow().get("MAP_NUM_SPILL_MERGES").origin()).isEqualTo(Origin.DERIVED);
    assertThat(read().skipped()).isEmpty();
  }

  @Test
  void aReducersWriteIsTakenOutOfItsFunctionButItsClosingIsNot() {
    assertMeasured(
        profile().reduce(),
        "REDUCE_CPU_COST 5000, WRITE_HDFS_IO_COST 50, NETWORK_COST 30, REDUCE_INPUT_BYTES 33792,"
            + " REDUCE_MEM_PER_RECORD 10, WRITE 0.5, SHUFFLE 1.01376");
  }

  @Test
  void eachDeclaredInputHasAMapProfileInTheJobsOrder() {
    List<TaskProfile> maps = profile().maps();

    assertThat(maps)
        .map(TaskProfile::input)
        .containsExactly(
            Hashes.of("hdfs://nn:50001/data/orders/day*"),
            Hashes.of("hdfs://nn:50001/data/items.tbl"));
    assertThat(maps).map(TaskProfile::tasks).containsExactly(2, 1);
    assertMeasured(maps.get(1), "MAP_CPU_COST 7000");
    assertThat(MapReduceEngine.runsAmong(read().runs()).toString()).doesNotContain("/data/");
  }

  @Test
  void aFileUnderNoDeclaredInputGoesByItsFolder() {
    InputPaths inputs = new InputPaths(List.of("in/a;a.b.TextInputFormat", "/x/{p\\,q}/"));

    assertThat(inputs.inputOf("hdfs://nn/user/u/in/a/f"))
        .isEqualTo(Hashes.of("in/a;a.b.TextInputFormat"));
    assertThat(inputs.inputOf("hdfs://nn/x/q/f:0+100")).isEqualTo(Hashes.of("/x/{p\\,q}/"));
    assertThat(inputs.inputOf("hdfs://nn/user/u/in/ab/part-00001"))
        .isEqualTo(inputs.inputOf("hdfs://nn/user/u/in/ab"))
        .isEqualTo(Hashes.of("hdfs://nn/user/u/in/ab"));
  }

  @Test
  void aMapOnlyJobWithCompressedInputAndOutputHasBothRatiosAndNoSpill() throws IOException {
    job.withHistory(0, "");
    for (String task : List.of("m_000001", "m_000002", "r_000000")) {
      Files.delete(job.trace(task));
    }
    Files.writeString(
        job.trace("m_000000"),
        lines(
                "MAP",
                "/data/items.tbl 0, READ 6000000, UNCOMPRESS 4000000, KEY_BYTE_COUNT 8000,"
                    + " VALUE_BYTE_COUNT 392000, MAP 9000000, WRITE 2000000, COMPRESS 1500000,"
                    + " MAP_MEM 0, WRITE 700000, COMPRESS 500000, KEY_BYTE_COUNT 10000,"
                    + " VALUE_BYTE_COUNT 40000")
            + END);

    TaskProfile maps = profile().maps().get(0);
    assertMeasured(
        maps,
        "MAP_CPU_COST 7000, READ_HDFS_IO_COST 20, INPUT_UNCOMPRESS_CPU_COST 40,"
            + " INPUT_COMPRESS_RATIO 0.25, OUT_COMPRESS_RATIO 0.2, MAP_SIZE_SEL 0.125,"
            + " OUTPUT_COMPRESS_CPU_COST 40, WRITE_HDFS_IO_COST 70");
    assertThat(List.of(maps.tasks(), maps.profiledTasks())).containsExactly(3, 1);
    assertThat(maps.timings()).doesNotContainKeys("SPILL", "COLLECT", "MERGE");
    assertThat(profile().reduce()).isNull();
  }

  @Test
  void commentsUnknownNamesAndWindowsLineEndsChangeNothing() throws IOException {
    JobProfile plain = profile();
    Files.writeString(
        job.trace("m_000002"),
        ("### a log's heading\n\nSPILL\tNEW_NAME\t5\nNEW_PHASE\tREAD\t9\n" + ITEMS)
            .replace("\n", "\r\n")
            .strip());

    assertThat(profile()).isEqualTo(plain);
  }

  @Test
  void aTraceThatIsCutOrDamagedIsNamedAndTheJobKeepsItsHistoryOnlyProfile() throws IOException {
    JobProfile historyOnly =
        profile(MapReduceEngine.runsAmong(read().runs()).get(0).withoutTraces());
    Files.writeString(job.trace("m_000000"), ITEMS.replace(END, ""));
    Files.writeString(job.trace("m_000001"), ITEMS.replace("READ\t6000000", "READ\tSECRET"));
    Files.writeString(job.trace("m_000002"), ITEMS.substring(0, ITEMS.length() - 5));
    Files.writeString(job.trace("m_000003"), "");
    Files.writeString(job.trace("m_000004"), "TASK\tTOT");
    Files.writeString(job.trace("r_000000"), ITEMS);

    assertThat(read().problems())
        .map(Problem::reason)
        .containsExactly(
            "the trace is cut short: it has no TASK TOTAL_RUN line",
            "the trace is damaged: line 16 is not a phase, a name and a number",
            "the trace is cut short or damaged: the task took less time than its phases",
            "the trace is empty",
            "the trace is cut short in line 1",
            "the trace is damaged: it has no REDUCE REDUCE line");
    assertThat(read().problems().get(0).path()).isEqualTo(job.trace("m_000000").toString());
    assertThat(profile(MapReduceEngine.runsAmong(read().runs()).get(0))).isEqualTo(historyOnly);
  }

  @Test
  void noDamageToATraceCostsTheRunOrBreaksItsProfile() throws IOException {
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 500; round++) {
      Files.write(job.trace("m_000000"), Fuzzer.damaged(ITEMS.getBytes(UTF_8), random));
      HistoryFiles.Result result = read();

      assertThat(result.problems())
          .noneMatch(problem -> problem.reason().startsWith("cannot be read"));
      assertThat(
              profile(MapReduceEngine.runsAmong(result.runs()).get(0)).maps().stream()
                  .flatMap(side -> side.costFactors().values().stream()))
          .allMatch(cost -> Double.isFinite(cost.value()) && cost.value() >= 0);
      refused += result.problems().size();
    }
    assertThat(refused).isPositive();
  }

  @Test
  void tracesOfOtherJobsAttemptsAndToolsAreSkipped() throws IOException {
    Files.writeString(job.trace("m_000000"), "JAVA PROFILE 1.0.1, created Thu Feb  3\n");
    Files.writeString(job.trace("m_000009"), ITEMS);
    Files.writeString(
        folder.resolve("task_profiles/attempt_201102030405_0008_m_000000_0.profile"), ITEMS);

    assertThat(read().problems()).isEmpty();
    assertThat(read().skipped())
        .map(Problem::reason)
        .containsExactly(
            "HPROF's output, not a Starfish trace",
            "the trace of an attempt that the history lacks",
            "a task trace whose job has no history here");
  }

  @Test
  void theProfilersCountersInATextHistoryAreATraceUnlessTheirVersionIsUnknown() throws IOException {
    job.withHistory(
        1,
        ImitatedJob.group(Probe.GROUP, "VERSION 1, INPUT_ID 255, FUNCTION_NANOS 123000, NEWER 1"));
    assertThat(MapReduceEngine.runsAmong(read().runs()).get(0).attempts().get(0).trace().values())
        .isEqualTo(Map.of(Probe.FUNCTION_NANOS, 123_000L));

    job.withHistory(1, ImitatedJob.group(Probe.GROUP, "VERSION 2, FUNCTION_NANOS 123000"));
    Files.delete(job.trace("m_000000"));
    assertThat(MapReduceEngine.runsAmong(read().runs()).get(0).attempts().get(0).trace()).isNull();
  }
}
