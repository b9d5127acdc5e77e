package io.jobfit.mapreduce.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.BadInputException;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.FamilyGrid.Cell;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.grid.GridFile;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
  @TempDir Path temp;

  private Grid grid(String yaml) throws IOException {
    return GridFile.read(
        Files.writeString(temp.resolve("grid.yaml"), yaml), MapReduceOnly.ENGINES.settings());
  }

  private static List<FamilyGrid> predict(Grid grid, Run... runs) {
    return FamilyGrid.of(
        grid,
        MapReduceEngine.INSTANCE.modeler(MadeUpRun.context(List.of(runs))),
        List.of(runs),
        Policy.DEFAULT);
  }

  @Test
  void everyCombinationIsPredictedAndAnImpossibleOneNamesItsKey() throws IOException {
    Run run = new MadeUpRun().build();
    Grid grid =
        grid(
            """
            jobs: made*
            settings:
              mapreduce.job.reduces: [4, 0]
              io.sort.mb: 100
            input_scales: [1, 2]
            """);

    List<Cell> cells = predict(grid, run).get(0).cells();

    assertThat(cells)
        .extracting(Cell::settings, Cell::nodes, Cell::inputScale)
        .containsExactly(
            tuple("mapreduce.job.reduces=4; io.sort.mb=100", 4, 1.0),
            tuple("mapreduce.job.reduces=4; io.sort.mb=100", 4, 2.0),
            tuple("mapreduce.job.reduces=0; io.sort.mb=100", 4, 1.0),
            tuple("mapreduce.job.reduces=0; io.sort.mb=100", 4, 2.0));
    assertThat(cells.get(0).answer().estimate().seconds()).isCloseTo(run.seconds(), within(0.01));
    assertThat(cells.get(1).answer().maps()).isEqualTo(32);
    assertThat(cells.get(2).answer()).isNull();
    assertThat(cells.get(2).reason()).contains("mapreduce.job.reduces");
  }

  @Test
  void aHeapBelowWhatTasksHaveUsedIsPredictedWithItsRisk() throws IOException {
    Grid grid = grid("jobs: job-1\nsettings: {mapreduce.map.java.opts: [-Xmx200m, -Xmx2g]}");

    assertThat(predict(grid, new MadeUpRun().build()).get(0).cells())
        .extracting(cell -> cell.answer().memoryRisk() != null)
        .containsExactly(true, false);
  }

  @Test
  void aScriptGivesARowForEachStageAndOneThatNeverSucceededSaysSo() throws IOException {
    MadeUpRun failed = new MadeUpRun().hiveStage(2, List.of());
    failed.status = RunStatus.FAILED;
    Run[] runs = {new MadeUpRun().hiveStage(1, List.of("Stage-2")).build(), failed.build()};

    assertThat(predict(grid("jobs: hive-1\nnodes: 8"), runs))
        .extracting(FamilyGrid::family, family -> family.cells().get(0).reason())
        .containsExactly(
            tuple("hive-1-stage-1", null),
            tuple("hive-1-stage-2", "It has no successful run to predict from."));
    assertThat(predict(grid("jobs: '*-stage-2'\nnodes: 8"), runs)).hasSize(1);
    assertThat(predict(grid("jobs: other\nnodes: 8"), runs)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nodes: 2                                                    | 1 | name the jobs
          jobs: a                                                     | 1 | varies nothing
          jobs: a~node: 2                                             | 2 | Did you mean nodes?
          jobs: a~nodes: []                                           | 2 | is empty
          jobs: a~nodes:~- 2~- 2                                      | 4 | twice
          jobs: a~input_scales: [0]                                   | 2 | must be from
          jobs: a~settings:~  io.sort.bm: 1                           | 3 | Did you mean io.sort.mb?
          jobs: a~settings:~  io.sort.mb:~  - 1~  - 4000              | 5 | from 1 to 2047
          jobs: a~settings:~  mapreduce.map.java.opts: 800            | 3 | -Xmx
          jobs: a~settings:~  io.sort.mb: 1~  mapreduce.task.io.sort.mb: 2 | 4 | Keep one
          """)
  void aMistakeIsNamedWithItsLine(String yaml, int line, String message) {
    assertThatThrownBy(() -> grid(yaml.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("grid.yaml:" + line + ":", message);
  }

  @Test
  void aGridOfMoreThanTwoThousandPointsIsRefused() throws IOException {
    String start = "jobs: a\nnodes: " + upTo(50) + "\ninput_scales: ";

    assertThat(grid(start + upTo(40)).points()).hasSize(2000);
    assertThatThrownBy(() -> grid(start + upTo(41))).hasMessageContainingAll("2050", "2000");
  }

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }
}
