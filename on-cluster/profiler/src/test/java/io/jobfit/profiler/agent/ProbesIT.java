package io.jobfit.profiler.agent;

import static io.jobfit.profiler.agent.LocalRun.TEXT_BYTES;
import static io.jobfit.profiler.agent.LocalRun.VOCABULARY;
import static io.jobfit.profiler.agent.LocalRun.WORDS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.Probe;
import io.jobfit.profiler.agent.LocalRun.Task;
import java.io.File;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive's agent on real jobs, in Hadoop's local runner. */
class ProbesIT {
  private static final String[] JOBS = {
    "new", "old", "old-map-only", "map-only", "inputs", "streaming"
  };

  /** A length, four characters and a long, and a byte each for the two lengths in a run. */
  private static final int FRAMED_RECORD_BYTES = 1 + 4 + 8 + 2;

  /** Each partition of a run ends with two marks. */
  private static final int END_BYTES = 2;

  @TempDir static Path folder;
  private static Path in;
  private static String agent;
  private static LocalRun plain;
  private static LocalRun profiled;

  @BeforeAll
  static void runEachJobWithAndWithoutTheAgent() throws Exception {
    in = LocalRun.writeInput(folder.resolve("in"));
    agent = LocalRun.unpackAgent(folder.resolve("agent"));
    plain = new LocalRun(in, folder.resolve("plain"), emptyList(), JOBS);
    profiled = new LocalRun(in, folder.resolve("profiled"), singletonList(agent), JOBS);
  }

  @Test
  void everyKindOfJobIsProfiledAndWritesTheSameBytes() throws Exception {
    assertThat(profiled.log).doesNotContain("jobfit:");
    for (String job : JOBS) {
      assertThat(profiled.output(job)).as(job).isNotEmpty().isEqualTo(plain.output(job));
      for (Task map : profiled.maps(job)) {
        assertMeasured(map, Probe.VERSION, Probe.INPUT_ID, Probe.SETUP_NANOS, Probe.CLEANUP_NANOS);
      }
    }
  }

  @Test
  void spillsAndMergesAgreeWithHadoopsOwnCounters() {
    Task map = profiled.maps("new").get(0);
    // A spill starts at 80% of 1 MB, and a record takes 13 bytes and 16 of metadata.
    long spills = (long) Math.ceil(WORDS * (13 + 16) / (0.8 * (1 << 20)));

    assertThat(map.get(Probe.SPILLS)).isEqualTo(spills);
    assertThat(map.get(Probe.SPILL_RECORDS)).isEqualTo(WORDS);
    assertThat(map.get(Probe.SPILL_RAW_BYTES))
        .isEqualTo((long) WORDS * FRAMED_RECORD_BYTES + spills * 2 * END_BYTES);
    assertThat(map.get(Probe.SPILL_BYTES)).isBetween(1L, map.get(Probe.SPILL_RAW_BYTES) / 2);
    assertThat(map.get(Probe.MERGE_PASSES)).as("two runs at a time").isEqualTo(spills - 1);
    assertThat(map.get(Probe.MERGE_RECORDS)).isEqualTo(map.get("Spilled Records") - WORDS);
    assertThat(map.get(Probe.INTERM_COMPRESS_BYTES) / FRAMED_RECORD_BYTES)
        .isBetween(map.get("Spilled Records"), map.get("Spilled Records") + 10);
    assertThat(map.get(Probe.SORT_COMPARISONS)).as("n log2 n").isBetween(14L * WORDS, 15L * WORDS);
    assertMeasured(
        map,
        Probe.FUNCTION_NANOS,
        Probe.SERIALIZE_NANOS,
        Probe.SPILL_WAIT_NANOS,
        Probe.SORT_NANOS,
        Probe.MERGE_NANOS,
        Probe.LOCAL_READ_NANOS,
        Probe.LOCAL_WRITE_NANOS,
        Probe.INTERM_COMPRESS_NANOS,
        Probe.INTERM_UNCOMPRESS_NANOS,
        Probe.BACKGROUND_NANOS,
        Probe.OVERHEAD_NANOS);
  }

  @Test
  void reducerKnowsItsInputsUncompressedSize() {
    assertThat(profiled.reducers("new")).hasSize(2);
    for (Task reducer : profiled.reducers("new")) {
      assertThat(reducer.get(Probe.SHUFFLE_RAW_BYTES))
          .isEqualTo(reducer.get("Reduce input records") * FRAMED_RECORD_BYTES + END_BYTES);
      assertThat(reducer.get(Probe.MERGE_RECORDS)).isEqualTo(reducer.get("Spilled Records"));
      assertMeasured(reducer, Probe.SHUFFLE_WAIT_NANOS, Probe.READ_NANOS, Probe.WRITE_NANOS);
    }
  }

  @Test
  void oldApiShowsItsCombinerAndItsOutput() {
    Task map = profiled.maps("old").get(0);
    Task reducer = profiled.reducers("old").get(0);

    assertThat(map.get(Probe.SPILL_RECORDS)).isEqualTo(map.get(Probe.SPILLS) * VOCABULARY);
    assertMeasured(map, Probe.COMBINE_NANOS, Probe.FUNCTION_NANOS, Probe.SERIALIZE_NANOS);
    // Each word occurs about 200 times: four characters, a tab, three digits and a newline.
    assertThat(reducer.get(Probe.OUTPUT_RAW_BYTES)).isEqualTo(VOCABULARY * 9);
    assertMeasured(reducer, Probe.VERSION, Probe.COPY_NANOS);
  }

  @Test
  void mapOnlyJobsWriteAndNeverSpill() {
    for (String job : Arrays.asList("map-only", "old-map-only")) {
      Task map = profiled.maps(job).get(0);
      assertThat(map.get(Probe.OUTPUT_RAW_BYTES)).isEqualTo(WORDS * "1234\t1\n".length());
      assertThat(map.get(Probe.INPUT_RAW_BYTES)).isEqualTo(job.startsWith("old") ? 0 : TEXT_BYTES);
      assertThat(map.get(Probe.SPILLS) + map.get(Probe.LOCAL_WRITE_NANOS)).isZero();
      assertMeasured(map, Probe.WRITE_NANOS, Probe.OUTPUT_COMPRESS_NANOS);
    }
  }

  @Test
  void mapsOfOneInputShareAnIdThatTheOtherInputLacks() {
    List<Task> maps = profiled.maps("inputs");

    assertThat(maps).hasSize(3);
    for (Task one : maps) {
      for (Task other : maps) {
        assertThat(one.get(Probe.INPUT_ID) == other.get(Probe.INPUT_ID))
            .isEqualTo(one.get(Probe.INPUT_RAW_BYTES) == other.get(Probe.INPUT_RAW_BYTES));
      }
    }
  }

  @Test
  void streamingsRecordsAreSeenThoughAnotherThreadCollectsThem() {
    assertThat(profiled.maps("streaming").get(0).get(Probe.SPILL_RECORDS))
        .isEqualTo(LocalRun.LINES);
    assertMeasured(profiled.maps("streaming").get(0), Probe.FUNCTION_NANOS);
    assertMeasured(profiled.reducers("streaming").get(0), Probe.FUNCTION_NANOS);
  }

  @Test
  void damagedArchiveLeavesTheJobAlone() throws Exception {
    Path damaged = folder.resolve("damaged");
    String option = LocalRun.unpackAgent(damaged);
    try (FileSystem jar =
        FileSystems.newFileSystem(damaged.resolve("agent.jar"), (ClassLoader) null)) {
      Files.write(jar.getPath("btrace/io/jobfit/profiler/agent/SortProbes.class"), new byte[9]);
    }

    assertUnharmed(new LocalRun(in, damaged, singletonList(option), "old"), "jobfit:");
  }

  @Test
  void probeThatFailsInTheMiddleOfATaskLeavesTheJobAlone() throws Exception {
    assertUnharmed(onHadoopWithout("numRecordsWritten", "IFile$Writer"), "NoSuchFieldException");
  }

  @Test
  void hadoopWhoseMethodsHaveOtherNamesGivesNoProfileAndNoHarm() throws Exception {
    assertUnharmed(
        onHadoopWithout("moveToNext", "MapTask$TrackedRecordReader"), "saw no records go by");
  }

  /** Hadoop as it would be had it renamed a member that only this one class uses. */
  private static LocalRun onHadoopWithout(String member, String type) throws Exception {
    String name = "org/apache/hadoop/mapred/" + type + ".class";
    String original = new String(IOUtils.resourceToByteArray("/" + name), ISO_8859_1);
    assertThat(original).contains(member);
    Path changed = folder.resolve(member).resolve("classes");
    Files.createDirectories(changed.resolve(name).getParent());
    Files.write(
        changed.resolve(name),
        original.replace(member, "x" + member.substring(1)).getBytes(ISO_8859_1));
    String classpath = changed + File.pathSeparator + System.getProperty("java.class.path");
    return new LocalRun(in, changed.getParent(), Arrays.asList(agent, "-cp", classpath), "old");
  }

  private static void assertUnharmed(LocalRun run, String cause) throws Exception {
    assertThat(run.log).contains("jobfit: this task runs on without a profile", cause);
    assertThat(run.maps("old").get(0).get(Probe.VERSION)).isZero();
    assertThat(run.output("old")).isEqualTo(plain.output("old"));
  }

  private static void assertMeasured(Task task, Probe... probes) {
    for (Probe probe : probes) {
      assertThat(task.get(probe)).as(probe.name()).isPositive();
    }
  }
}
