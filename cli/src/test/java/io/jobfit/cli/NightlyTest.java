package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.store.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the night on the sample prints, and what its store answers. */
class NightlyTest {
  /** Of the sample, the planted faults and the profiled jobs. */
  private static final int RUNS = 14 + 5 + 3;

  private static SampleNight night;

  @BeforeAll
  static void run() throws IOException {
    night = SampleNight.get();
  }

  @Test
  void itPrintsAdviceWithIntervalsAndReasonsAndWhereTheTablesAre() {
    assertThat(night.published()).hasParent(night.store().resolve("published"));
    assertThat(night.printed().out())
        .contains(
            "Store: " + RUNS + " runs",
            "Tables: " + night.published(),
            "Report: " + night.published().resolve("report.html"))
        .containsPattern("time [\\d.]+ s \\([\\d.]+ to [\\d.]+\\) -> ")
        .containsPattern("mapreduce\\.\\S+=.*\\(now .*\\)\\n +\\S");
  }

  @Test
  void theStoreAndItsHistoryGiveOneCalibratedIntervalThatTheAdviceHasToo() throws IOException {
    JsonNode advised = night.table("families").get(0);
    String job = advised.get("baseline_job_id").asText();
    JsonNode stored =
        Invocation.of("whatif", "--job", job, "--store", night.store(), "--format=json").json();
    JsonNode read =
        Invocation.of(
                "whatif",
                "--job",
                job,
                "--format=json",
                "--from",
                RealData.SAMPLE,
                Invocation.ROOT.resolve("test-resources/faults"),
                Invocation.ROOT.resolve("test-resources/profiled"))
            .json();

    assertThat(
            Snapshot.open(night.store().toString(), InstalledEngines.ALL)
                .context("default")
                .calibration("mapreduce")
                .scale())
        .isNotEqualTo(IntervalScale.BUILT_IN);
    assertThat(stored.get("seconds_high").asDouble())
        .isEqualTo(read.get("seconds_high").asDouble())
        .isCloseTo(advised.get("seconds_before_high").asDouble(), withinPercentage(0.1));
  }

  @Test
  void aGridHasEveryPointAndSaysWhyOneIsImpossible() throws IOException {
    assertThat(night.printed().out()).contains("Grid: 72 points for 3 families");
    assertThat(Files.readAllLines(night.published().resolve("grid.csv")))
        .hasSize(1 + 72)
        .anyMatch(row -> row.contains("is 256 MB, which does not fit in the maps' heap"));
  }

  @Test
  void aQueryThatIsPutToTheStoreGetsTheNightsAnswer() throws IOException {
    Path query = Invocation.ROOT.resolve("conf/queries/to-production.yaml");

    JsonNode asked =
        Invocation.of("size", query, "--store", night.store(), "--format", "json").json();

    assertThat(asked.at("/best/nodes").asInt()).isEqualTo(10);
    assertThat(night.published().resolve("sizing.csv"))
        .content()
        .contains(asked.get("summary").asText());
  }

  @Test
  void statusCountsTheRunsAndStepsAndLoadsNeitherSparkNorHadoop(@TempDir Path temp)
      throws Exception {
    Path loaded = temp.resolve("classes.log");
    JsonNode status =
        Invocation.inNewJvm(
                List.of("-Xlog:class+load:file=" + loaded),
                "status",
                "--store",
                night.store(),
                "--format",
                "json")
            .json();
    assertThat(status.get("runs").asInt()).isEqualTo(RUNS);
    assertThat(status.get("steps").fieldNames())
        .toIterable()
        .containsExactly("extract", "ingest", "match", "publish", "sweep", "train");
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains("io.jobfit.store.snapshot.Snapshot "))
        .noneMatch(line -> line.matches(".*] (org\\.apache\\.(spark|hadoop\\.hbase)|scala)\\..*"));
  }
}
