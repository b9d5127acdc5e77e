package io.jobfit.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.policy.Policy;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.Logs;
import io.jobfit.spark.testing.Recordings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault was planted in a real run. */
class SparkFindingsTest {
  private static Diagnosis diagnose(List<SparkRun> runs) {
    return Diagnosis.ofAll(
            SparkEngine.INSTANCE.modeler(ClusterContext.unknown("c")), runs, null, Policy.DEFAULT)
        .get(0);
  }

  private static List<Finding> findings(String folder) throws IOException {
    return diagnose(Recordings.runs(folder)).findings();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          data-skew           | DATA_SKEW          | The median task reads   | hot key
          time-skew           | TIME_SKEW          | task 7 takes            | spark.speculation
          spills              | SPILLS             | 2 tasks spill           | spark.executor.memory
          garbage-collection  | GARBAGE_COLLECTION | of the tasks            | System.gc
          idle-executors      | IDLE_EXECUTORS     | 4 slots                 | spark.cores.max
          driver-bound        | DRIVER_BOUND       | pause, of 11 s          | what the driver does
          too-many-partitions | TINY_TASKS         | 800 tasks               | Lower spark.sql.shuffle.partitions
          too-few-partitions  | HUGE_TASKS         | 1 task of               | more partitions
          small-files         | SMALL_FILES        | 1000 files              | Compact
          idle-memory         | IDLE_MEMORY        | its heap of 4 GB        | Lower spark.executor.memory
          cache-overflow      | CACHE_OVERFLOW     | of its 8 partitions     | Raise spark.executor.memory
          lost-executor       | LOST_EXECUTOR      | 1 executor ended        | memoryOverhead
          exception           | FAILURES           | with an exception       | stack trace
          out-of-memory       | FAILURES           | for lack of memory      | Raise spark.executor.memory
          slow-node           | SLOW_NODE          | Tasks on 127.0.0.3 take | take them out
          """)
  void aPlantedFaultIsFoundWithItsCostItsStageAndItsFix(
      String run, FindingType kind, String detail, String remedy) throws IOException {
    assertThat(findings("faults/" + run))
        .filteredOn(finding -> finding.kind() == kind)
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.detail()).contains(detail);
              assertThat(finding.remedy()).contains(remedy);
              assertThat(finding.gbSeconds()).isPositive();
              assertThat(finding.side() == null).isEqualTo(kind == FindingType.IDLE_MEMORY);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "faults/healthy",
        "faults/regression",
        "spark-3.5/sales-report/base",
        "spark-3.5/sales-report/partitions",
        "spark-3.5/fit-weights/base"
      })
  void aHealthyRunHasNoFinding(String run) throws IOException {
    assertThat(findings(run)).isEmpty();
  }

  @Test
  void aSlowNodeIsNotTakenForSkew() throws IOException {
    assertThat(findings("faults/slow-node"))
        .extracting(Finding::kind)
        .doesNotContain(FindingType.TIME_SKEW, FindingType.DATA_SKEW);
  }

  @Test
  void aSleepOfFourSecondsCostsAboutThat() throws IOException {
    assertThat(findings("faults/time-skew").get(0).seconds()).isBetween(2.0, 4.5);
  }

  @Test
  void aRegressionNamesTheSettingThatChanged() throws IOException {
    List<SparkRun> runs = new ArrayList<>(Recordings.runs("faults/healthy"));
    runs.addAll(Recordings.runs("faults/regression"));
    assertThat(diagnose(runs).findings())
        .singleElement()
        .satisfies(
            finding -> assertThat(finding.detail()).contains("spark.cores.max went from 2 to 1"));
  }

  @Test
  void aFullCacheIsFoundWithoutBlockUpdatesToo() throws IOException {
    byte[] log = Recordings.files("faults/cache-overflow").values().iterator().next();
    String usual =
        new String(log, UTF_8)
            .lines()
            .filter(line -> !line.contains("SparkListenerBlockUpdated"))
            .collect(Collectors.joining("\n", "", "\n"));
    assertThat(diagnose(List.of(Logs.only(Logs.read("app", usual.getBytes(UTF_8))))).findings())
        .extracting(Finding::kind)
        .contains(FindingType.CACHE_OVERFLOW);
  }

  @Test
  void everyRealLogIsDiagnosedAndNoFaultCostsMoreThanItsRun() throws IOException {
    assertThat(Logs.runs(Logs.read(Logs.samples()).values()))
        .hasSizeGreaterThan(40)
        .allSatisfy(
            run -> {
              for (Finding finding : diagnose(List.of(run)).findings()) {
                assertThat(Objects.requireNonNullElse(finding.seconds(), 0.0))
                    .as("%s %s", run.jobId(), finding)
                    .isBetween(0.0, run.dag().durationMs() / 1000.0);
                assertThat(Objects.requireNonNullElse(finding.gbSeconds(), 0.0))
                    .as("%s %s", run.jobId(), finding)
                    .isBetween(0.0, 1.001 * Objects.requireNonNullElse(run.gbSeconds(), 0.0));
              }
            });
  }

  @Test
  void spillsAreFoundWithoutACostInALogThatHasNoEnd() throws IOException {
    byte[] packed = Recordings.files("faults/spills").values().iterator().next();
    String log =
        new String(
            new LZ4BlockInputStream(new ByteArrayInputStream(packed), false).readAllBytes(), UTF_8);
    byte[] running =
        log.substring(0, log.indexOf("{\"Event\":\"SparkListenerApplicationEnd")).getBytes(UTF_8);
    assertThat(diagnose(List.of(Logs.only(Logs.read("app", running)))).findings())
        .extracting(Finding::kind, Finding::seconds)
        .containsExactly(tuple(FindingType.SPILLS, null));
  }
}
