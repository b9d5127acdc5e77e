package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.MeasureComparison;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.whatif.BacktestTrials;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.mapreduce.whatif.Forecaster;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Prints and checks the figures of docs/accuracy.md for real runs on a throttled node. */
class BottleneckAccuracyIT {
  private static final List<String> THROTTLES = List.of("disk", "network", "cpu");

  @Test
  void aSortIsPredictedUnderEachBottleneck() throws Exception {
    List<Trial> trials = trials("sort", "word-count");

    assertThat(score(trials).error()).isLessThan(0.12);
    assertThat(signs(trials)).hasSize(32).filteredOn(right -> !right).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void aWordCountIsPredictedUnderEachBottleneck() throws Exception {
    List<Trial> trials = trials("word-count", "sort");

    assertThat(score(trials).error()).isLessThan(0.12);
    assertThat(signs(trials)).hasSize(34).containsOnly(true);
  }

  /** Each run from each other, on a cluster whose history has only that run and the other job. */
  private static List<Trial> trials(String job, String otherJob) throws Exception {
    List<Trial> all = new ArrayList<>();
    for (String throttle : THROTTLES) {
      List<Run> runs = runs(job, throttle);
      List<Run> others = runs(otherJob, throttle);
      List<Trial> trials = new ArrayList<>();
      for (Run source : runs) {
        ClusterContext cluster =
            new ClusterContext(
                ClusterSpec.undeclared("c"),
                ClusterStatsCollector.of(source).merge(ClusterStatsCollector.of(others)));
        Forecaster forecaster = new Forecaster(source, List.of(source), cluster);
        runs.stream()
            .filter(target -> !target.jobId().equals(source.jobId()))
            .map(target -> BacktestTrials.of(forecaster, Observation.of(target).orElseThrow()))
            .forEach(trials::add);
      }
      print(job + ", " + throttle, trials);
      all.addAll(trials);
    }
    print(job, all);
    return all;
  }

  private static List<Run> runs(String job, String throttle) throws Exception {
    return Recordings.runs(Recordings.bottlenecks().resolve(job).resolve(throttle));
  }

  private static Score score(List<Trial> trials) {
    return Score.of(trials, Measure.SECONDS).orElseThrow();
  }

  /** Of each time that really changed by over 10%, whether it was predicted to move that way. */
  private static List<Boolean> signs(List<Trial> trials) {
    return trials.stream()
        .map(trial -> trial.readings().get(Measure.SECONDS))
        .filter(time -> Math.abs(time.real() / time.lastTime() - 1) > 0.1)
        .map(BottleneckAccuracyIT::hasRightSign)
        .toList();
  }

  private static boolean hasRightSign(MeasureComparison time) {
    return (time.predicted() - time.lastTime()) * (time.real() - time.lastTime()) > 0;
  }

  private static void print(String name, List<Trial> trials) {
    List<Boolean> signs = signs(trials);
    System.out.printf(
        "%s: %s, right sign in %d of %d%n",
        name, score(trials), signs.stream().filter(right -> right).count(), signs.size());
  }
}
