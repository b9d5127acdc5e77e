package io.jobfit.mapreduce.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacktestTest {
  private final List<Run> runs = List.of(run(1, 30), run(2, 30), run(3, 300));

  @Test
  void aRunIsPredictedWithoutSightOfItselfOrOfLaterRuns() {
    List<Trial> trials =
        Backtest.fromEarlierRuns(MapReduceEngine.INSTANCE, runs, MadeUpRun.context(runs));
    assertThat(trials).extracting(Trial::covered).containsExactly(true, false);
    assertThat(trials)
        .allSatisfy(
            trial ->
                assertThat(trial.readings().get(Measure.SECONDS).predicted())
                    .isCloseTo(runs.get(0).seconds(), within(0.01)));
  }

  @Test
  void aFamilysScoreIsOfItsLatestRunsOnly() {
    assertThat(FamilyScore.of(MapReduceEngine.INSTANCE, runs, MadeUpRun.context(runs), 1))
        .singleElement()
        .extracting(row -> row.score().trials(), row -> row.score().coverage())
        .containsExactly(1, 0.0);
    assertThat(
            FamilyScore.of(
                MapReduceEngine.INSTANCE, runs.subList(0, 1), MadeUpRun.context(runs), 5))
        .isEmpty();
  }

  @Test
  void everyOrderedPairIsScored() {
    Score score =
        Score.of(
                Backtest.fromOneRun(
                    MapReduceEngine.INSTANCE, runs, ClusterSpec.undeclared("default")),
                Measure.SECONDS)
            .orElseThrow();
    assertThat(score.trials()).isEqualTo(6);
    assertThat(score.coverage()).isEqualTo(2 / 6.0);
    assertThat(score.error()).isCloseTo(270 / runs.get(2).seconds(), within(0.001));
  }

  private static Run run(int number, double reduceSeconds) {
    MadeUpRun made = new MadeUpRun();
    made.number = number;
    made.reduceSeconds = reduceSeconds;
    return made.build();
  }
}
