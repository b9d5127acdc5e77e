package io.jobfit.mapreduce.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Calibrator;
import io.jobfit.core.backtest.FamilyErrors;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.ArrayList;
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
    assertThat(
            FamilyScore.of(
                new Backtest<>(MapReduceEngine.INSTANCE, runs, MadeUpRun.context(runs)), 1))
        .singleElement()
        .extracting(row -> row.score().trials(), row -> row.score().coverage())
        .containsExactly(1, 0.0);
    assertThat(
            FamilyScore.of(
                new Backtest<>(
                    MapReduceEngine.INSTANCE, runs.subList(0, 1), MadeUpRun.context(runs)),
                5))
        .isEmpty();
  }

  @Test
  void aRunThatWidensTheIntervalsIsNotCoveredByItsOwnMiss() {
    Backtest<Run> backtest =
        new Backtest<>(MapReduceEngine.INSTANCE, runs, MadeUpRun.context(runs));
    List<FamilyErrors> sample = backtest.errors();
    assertThat(Calibrator.calibrate("mapreduce", sample).scale().firstRunNoise()).isGreaterThan(5);
    for (boolean pairs : List.of(true, false)) {
      assertThat(backtest.calibrated(pairs, sample))
          .filteredOn(trial -> trial.jobId().equals(runs.get(2).jobId()))
          .isNotEmpty()
          .allMatch(trial -> trial.uncertainty().sigma() < 0.2 && !trial.covered());
    }
  }

  @Test
  void aFamilyOfHundredsOfRunsDoesNotOutweighSmallOnes() {
    List<FamilyErrors> sample = new ArrayList<>();
    for (int family = 0; family < 12; family++) {
      List<Run> its = new ArrayList<>();
      for (int i = 0; i < (family == 0 ? 300 : 5); i++) {
        MadeUpRun made = MadeUpRun.of("job" + family, i);
        made.reduceSeconds = family == 0 ? 30 + 60 * (i % 7) : 30;
        its.add(made.build());
      }
      sample.addAll(new Backtest<>(MapReduceEngine.INSTANCE, its, MadeUpRun.context(its)).errors());
    }
    assertThat(Calibrator.calibrate("mapreduce", sample).scale().firstRunNoise()).isLessThan(1);
    assertThat(Calibrator.calibrate("mapreduce", sample.subList(0, 1)).scale().firstRunNoise())
        .isGreaterThan(3);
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
