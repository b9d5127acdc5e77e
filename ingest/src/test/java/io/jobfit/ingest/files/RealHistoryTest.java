package io.jobfit.ingest.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.ingest.SharedData;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Histories that other people's clusters wrote. */
class RealHistoryTest {
  private static List<String> expectedRows() throws IOException {
    List<String> lines = Files.readAllLines(SharedData.path("history-samples-expected.csv"));
    assertThat(lines).hasSize(17);
    return lines.subList(1, lines.size());
  }

  private static String row(Run run) {
    return Stream.of(
            run.jobId(),
            run.status(),
            run.maps(),
            run.reduces(),
            run.launchMs(),
            run.finishMs(),
            run.counters().total().get("MAP_INPUT_RECORDS"))
        .map(cell -> Objects.toString(cell, ""))
        .collect(Collectors.joining(","));
  }

  @Test
  void eachSampleReadsAsExpected() throws IOException {
    for (String line : expectedRows()) {
      String[] cells = line.split(",", 2);
      Path file = SharedData.path("history-samples").resolve(cells[0]);
      HistoryFiles.Result result =
          HistoryFiles.read(List.of(file.toString()), "c", MapReduceOnly.ENGINES);
      assertThat(MapReduceEngine.runsAmong(result.runs()))
          .map(RealHistoryTest::row)
          .containsExactly(cells[1]);
      assertThat(result.problems()).as(cells[0]).hasSize(line.contains("INCOMPLETE") ? 1 : 0);
    }
  }

  @Test
  void inspectingTheFolderGivesEverySample() throws IOException {
    HistoryFiles.Result result =
        HistoryFiles.inspect(
            List.of(SharedData.path("history-samples").toString()), "c", MapReduceOnly.ENGINES);
    assertThat(MapReduceEngine.runsAmong(result.runs()))
        .map(RealHistoryTest::row)
        .containsExactlyInAnyOrderElementsOf(
            expectedRows().stream().map(line -> line.split(",", 2)[1]).toList());
    assertThat(result.problems()).hasSize(1);
    assertThat(MapReduceEngine.runsAmong(result.runs()))
        .filteredOn(run -> run.conf() != null)
        .hasSize(5);
  }

  @Test
  void hiveBenchmarkIsElevenFamiliesOfTwoScriptsAndKeepsNoSecret() throws IOException {
    HistoryFiles.Result result =
        HistoryFiles.read(List.of(SharedData.hive().toString()), "c", MapReduceOnly.ENGINES);
    assertThat(result.problems()).isEmpty();
    assertThat(MapReduceEngine.runsAmong(result.runs()))
        .hasSize(223)
        .allMatch(run -> run.conf() != null);
    assertThat(MapReduceEngine.runsAmong(result.runs()).stream().map(Run::family).distinct())
        .hasSize(11)
        .allMatch(family -> family.matches("hive-[0-9a-f]{10}-stage-\\d+"));
    assertThat(MapReduceEngine.runsAmong(result.runs()).stream().map(Run::unitKey).distinct())
        .hasSize(2);
    assertThat(result.toString().contains("PLANTED-SECRET")).isFalse();
    assertThat(result.toString().contains("Jewelry")).isFalse();

    Run join =
        MapReduceEngine.runsAmong(result.runs()).stream()
            .filter(run -> run.family().endsWith("stage-1"))
            .findFirst()
            .get();
    assertThat(join.maps()).isEqualTo(82);
    assertThat(join.lineage().nextStages()).containsExactly("Stage-25");
    assertThat(join.lineage().traits()).containsExactly(Lineage.Trait.ORDERED);
    assertThat(join.conf().entry("mapreduce.task.io.sort.mb"))
        .isEqualTo(new JobConf.Entry("1200", JobConf.ValueSource.SITE, false));
    assertThat(join.conf().entry("hive.exec.reducers.max").source())
        .isEqualTo(JobConf.ValueSource.DEFAULT);
  }

  @Test
  void hiveJobsHaveTheSameLineageWithoutTheirConfs() throws IOException {
    List<String> histories;
    try (Stream<Path> files = Files.walk(SharedData.hive())) {
      histories = files.map(Path::toString).filter(name -> name.endsWith(".jhist")).toList();
    }
    List<Run> bare =
        MapReduceEngine.runsAmong(HistoryFiles.read(histories, "c", MapReduceOnly.ENGINES).runs());
    List<Run> whole =
        MapReduceEngine.runsAmong(
            HistoryFiles.read(List.of(SharedData.hive().toString()), "c", MapReduceOnly.ENGINES)
                .runs());
    assertThat(bare).allMatch(run -> run.conf() == null);
    assertThat(bare)
        .map(Run::lineage)
        .isEqualTo(whole.stream().map(run -> withoutPaths(run.lineage())).toList());
  }

  /** That a stage reads another's output is told by its input paths, which no history has. */
  private static Lineage withoutPaths(Lineage whole) {
    Set<Lineage.Trait> traits = new HashSet<>(whole.traits());
    traits.remove(Lineage.Trait.READS_STAGE);
    return new Lineage(
        whole.submitter(),
        whole.family(),
        whole.script(),
        whole.stage(),
        whole.execution(),
        whole.nextStages(),
        traits,
        whole.keyParts());
  }
}
