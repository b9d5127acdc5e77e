package io.jobfit.tez;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.Medians;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.tez.run.TezRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Predicts real runs, each from one other run. It prints the figures of docs/accuracy.md. */
class TezAccuracyTest {
  private static final String REUSE = "tez.am.container.reuse.enabled";

  private record Pair(TezRun from, TezRun to, Recommendation.Estimate predicted) {
    double error(double seconds) {
      return Math.abs(seconds / Objects.requireNonNull(to.seconds()) - 1);
    }
  }

  @Test
  void aQueryWithReuseSwitchedIsPredictedWithinSixPercent() throws IOException {
    List<TezRun> runs = Histories.runs(Histories.tpcds("query"));
    List<Pair> pairs = new ArrayList<>();
    for (TezRun from : runs) {
      boolean other = !from.submission().reuses();
      Recommendation.Estimate predicted =
          Histories.whatIf(from, Map.of(REUSE, "" + other)).predict().estimate();

      runs.stream()
          .filter(to -> to.family().equals(from.family()) && to.submission().reuses() == other)
          .forEach(to -> pairs.add(new Pair(from, to, predicted)));
    }
    pairs.stream()
        .collect(
            Collectors.groupingBy(
                pair -> pair.from.name() + ", to reuse " + pair.to.submission().reuses(),
                TreeMap::new,
                Collectors.toList()))
        .forEach((name, some) -> assertThat(report(name, some)).isLessThan(0.06));

    assertThat(pairs).hasSize(128);
    assertThat(report("all", pairs)).isLessThan(0.06);
  }

  @Test
  void newJvmsAreMostOfTheTimeOfARecordedQueryWithTinyTasks() throws IOException {
    List<TezRun> runs = Histories.runs(Histories.recorded("text"));
    for (Pair pair : bothWays(runs.get(0), runs.get(5))) {
      assertThat(report("tiny tasks, to reuse " + pair.to.submission().reuses(), List.of(pair)))
          .isLessThan(pair.error(Objects.requireNonNull(pair.from.seconds())) / 3);
    }
  }

  @Test
  void aRecordedQueryWithLongerTasksIsPredictedBetterThanByItsLastRun() throws IOException {
    List<TezRun> runs = Histories.runs(Histories.reusePair());
    for (Pair pair : bothWays(runs.get(0), runs.get(1))) {
      assertThat(report("longer tasks, to reuse " + pair.to.submission().reuses(), List.of(pair)))
          .isLessThan(pair.error(Objects.requireNonNull(pair.from.seconds())));
    }
  }

  private static List<Pair> bothWays(TezRun a, TezRun b) {
    return List.of(pair(a, b), pair(b, a));
  }

  private static Pair pair(TezRun from, TezRun to) {
    return new Pair(
        from,
        to,
        Histories.whatIf(from, Map.of(REUSE, "" + to.submission().reuses())).predict().estimate());
  }

  private static double report(String name, List<Pair> pairs) {
    double error = Medians.of(pairs, pair -> pair.error(pair.predicted.seconds()));
    System.out.printf(
        "%s: time %.1f%%, as last time %.1f%%, memory %.1f%%, inside the interval %d of %d%n",
        name,
        100 * error,
        100 * Medians.of(pairs, pair -> pair.error(Objects.requireNonNull(pair.from.seconds()))),
        100
            * Medians.of(
                pairs,
                pair ->
                    Math.abs(
                        pair.predicted.gbSeconds() / Objects.requireNonNull(pair.to.gbSeconds())
                            - 1)),
        pairs.stream()
            .filter(
                pair ->
                    pair.predicted.secondsLow() <= pair.to.dag().durationMs() / 1000.0
                        && pair.to.dag().durationMs() / 1000.0 <= pair.predicted.secondsHigh())
            .count(),
        pairs.size());
    return error;
  }

  @Test
  void parallelCopiesGainNothing() throws IOException {
    TezRun run = Histories.runs(Histories.tpcds("query50")).get(0);
    JobPredictor.Scenario more =
        Histories.whatIf(run, Map.of("tez.runtime.shuffle.parallel.copies", "20"));

    assertThat(more.predict().estimate().seconds())
        .isCloseTo(run.seconds(), withinPercentage(0.01));
    assertThat(more.warnings()).singleElement().asString().contains("not modelled");
  }
}
