package io.jobfit.testbed.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.XZInputStream;

/** Reads the committed corpus with Hadoop's own parser. */
class RecordedCorpusTest {
  @TempDir static Path root;
  private static final Map<String, String> JOB_IDS = new LinkedHashMap<>();
  private static final Map<String, JobInfo> JOBS = new HashMap<>();

  @BeforeAll
  static void unpack() throws IOException {
    Path archive = Path.of(System.getProperty("jobfit.root"), "test-resources", "corpus.tar.xz");
    assertThat(Files.size(archive)).isLessThan(15_000_000);
    FileSystem local = FileSystem.getLocal(new Configuration());
    try (var tar = new TarArchiveInputStream(new XZInputStream(Files.newInputStream(archive)))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path file = root.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(tar, file);
        if (entry.getName().endsWith(".jhist")) {
          JOBS.put(
              root.relativize(file.getParent()).toString(),
              new JobHistoryParser(local, new org.apache.hadoop.fs.Path(file.toString())).parse());
        }
      }
    }
    Files.readAllLines(root.resolve("index.csv")).stream()
        .skip(1)
        .map(line -> line.split(","))
        .forEach(row -> JOB_IDS.put(row[6], row[5]));
  }

  @Test
  void everyPlannedRunIsThere() {
    assertThat(JOB_IDS.keySet())
        .containsExactlyInAnyOrderElementsOf(
            CorpusPlan.runs().stream().map(CorpusRun::folder).toList());
    assertThat(JOBS.keySet()).isEqualTo(JOB_IDS.keySet());
  }

  @Test
  void everyRunSucceededUnderItsOwnIdAndItsStagesName() {
    assertThat(JOB_IDS.values()).doesNotHaveDuplicates();
    for (CorpusRun run : CorpusPlan.runs()) {
      JobInfo job = JOBS.get(run.folder());
      assertThat(job.getJobId()).hasToString(JOB_IDS.get(run.folder()));
      assertThat(job.getJobStatus()).as(run.folder()).isEqualTo("SUCCEEDED");
      assertThat(job.getJobname()).endsWith(run.jobName());
    }
  }

  @Test
  void onlySamplesAreStampedAndOnlyPlainRunsLackMeasurements() throws IOException {
    for (CorpusRun run : CorpusPlan.runs()) {
      JobInfo job = JOBS.get(run.folder());
      boolean sample = run.kind() == CorpusRun.Kind.SAMPLE;
      String conf =
          Files.readString(root.resolve(run.folder()).resolve(job.getJobId() + "_conf.xml"));
      assertThat(conf.contains("<name>jobfit.purpose</name>")).as(run.folder()).isEqualTo(sample);
      assertThat(job.getTotalMaps() == 1).as(run.folder()).isEqualTo(sample);
      assertThat(isMeasured(job)).as(run.folder()).isEqualTo(run.kind() != CorpusRun.Kind.PLAIN);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"word-count/count", "cooccurrence-pairs/pairs", "sort/sort", "join/join"})
  void theVariantsChangeWhatTheyAreMeantTo(String job) {
    assertThat(count(job, "spills", TaskCounter.SPILLED_RECORDS))
        .isGreaterThan(count(job, "base", TaskCounter.SPILLED_RECORDS));
    assertThat(count(job, "merge-passes", TaskCounter.SPILLED_RECORDS))
        .isGreaterThan(count(job, "spills", TaskCounter.SPILLED_RECORDS));
    assertThat(count(job, "deflate", TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES))
        .isLessThan(count(job, "base", TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES) * 2 / 3);
    assertThat(plain(job, "three-reducers").getTotalReduces()).isEqualTo(3);
    assertThat(plain(job, "small-splits").getTotalMaps())
        .isGreaterThan(plain(job, "base").getTotalMaps());
  }

  @ParameterizedTest
  @ValueSource(strings = {"word-count/count", "cooccurrence-pairs/pairs"})
  void theCombinerRunsUnlessItIsTurnedOff(String job) {
    assertThat(count(job, "base", TaskCounter.COMBINE_INPUT_RECORDS)).isPositive();
    assertThat(count(job, "no-combiner", TaskCounter.COMBINE_INPUT_RECORDS)).isZero();
  }

  private static boolean isMeasured(JobInfo job) {
    for (var group : job.getMapCounters()) {
      for (var counter : group) {
        if (Probe.of(group.getName(), counter.getName()) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private static JobInfo plain(String job, String variant) {
    return JOBS.get(job + "/small/" + variant + "/plain");
  }

  private static long count(String job, String variant, TaskCounter counter) {
    return plain(job, variant).getMapCounters().findCounter(counter).getValue();
  }
}
