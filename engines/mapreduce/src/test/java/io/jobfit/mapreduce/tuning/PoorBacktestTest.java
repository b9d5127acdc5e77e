package io.jobfit.mapreduce.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A generated job with oversized containers and few reducers, whose count was once changed. */
class PoorBacktestTest {
  private static Run run(int number, int reduces, double reduceSeconds) {
    MadeUpRun made = new MadeUpRun();
    made.number = number;
    made.reduces = reduces;
    made.reduceSeconds = reduceSeconds;
    return made.setOwn("mapreduce.job.reduces", reduces).build();
  }

  private static Recommendation advise(Policy policy, double secondsOfEight) {
    return AdvisorTest.advise(policy, run(1, 8, secondsOfEight), run(2, 2, 400));
  }

  @Test
  void whereMoreReducersSharedTheWorkAsPredictedTimeIsAdvisedOn() {
    Recommendation advice = advise(Policy.DEFAULT.with(Objective.TIME), 100);
    assertThat(advice.verdict()).isEqualTo(Recommendation.Verdict.CHANGE);
    assertThat(advice.summary()).doesNotContain("back-test");
    assertThat(advice.isHardToPredict()).isFalse();
  }

  @Test
  void whereTheyDidNotOnlyMemoryIsAdvisedAndNoSpeedUpIsClaimed() {
    Recommendation advice = advise(Policy.DEFAULT, 400);
    Effect effect = Objects.requireNonNull(advice.effect());
    assertThat(AdvisorTest.settings(advice).keySet())
        .isNotEmpty()
        .allMatch(key -> key.endsWith("memory.mb") || key.endsWith("java.opts"));
    assertThat(effect.after().seconds()).isGreaterThanOrEqualTo(effect.before().seconds());
    assertThat(advice.withheld()).isEmpty();
    assertThat(advice.fastest()).isNull();
    assertThat(advice.summary()).contains("back-test", "same as last time");
    assertThat(advice.isHardToPredict()).isTrue();
  }

  @Test
  void andTheObjectiveTimeGetsNoAdviceButTheReason() {
    Recommendation advice = advise(Policy.DEFAULT.with(Objective.TIME), 400);
    assertThat(advice.verdict()).isEqualTo(Recommendation.Verdict.LEAVE_ALONE);
    assertThat(advice.summary()).contains("back-test");
  }

  @Test
  void aNoisyJobThatNeverChangedItsSettingsKeepsItsAdviceOnTime() {
    Random random = new Random(1);
    for (int family = 0; family < 40; family++) {
      List<Run> runs =
          IntStream.rangeClosed(1, 2 + family % 8)
              .mapToObj(number -> run(number, 2, 400 * Math.exp(0.3 * random.nextGaussian())))
              .toList();
      assertThat(
              TimeCheck.of(
                      new Backtest<>(MapReduceEngine.INSTANCE, runs, MadeUpRun.context(runs)),
                      runs.subList(0, 1))
                  .failure())
          .isNull();
    }
  }

  @Test
  void adviceFromBeforeTheBacktestIsNotKept() {
    Run baseline = run(2, 2, 400);
    List<Run> runs = List.of(run(1, 8, 400), baseline);
    Policy policy = Policy.DEFAULT.with(Objective.TIME);
    Advisor<Run> advisor = new Advisor<>(MapReduceEngine.INSTANCE, MadeUpRun.context(runs), policy);
    Recommendation earlier = AdvisorTest.advise(policy, baseline);
    assertThat(earlier.changes()).isNotEmpty();
    assertThat(advisor.again(baseline, runs, earlier.changes(), advisor.advise(baseline, runs)))
        .isEmpty();
  }
}
