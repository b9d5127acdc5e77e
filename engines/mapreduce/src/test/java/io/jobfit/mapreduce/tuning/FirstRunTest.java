package io.jobfit.mapreduce.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On generated runs: a job of 64 maps and 8 reducers, and a sample of one of its maps. */
class FirstRunTest {
  private final Run whole = job(1, 64, 8).build();
  private final ClusterContext context = MadeUpRun.context(List.of(whole));

  private static MadeUpRun job(int number, int maps, int reduces) {
    MadeUpRun run = new MadeUpRun();
    run.number = number;
    run.maps = maps;
    run.reduces = reduces;
    run.reduceSeconds = 3 + 27.0 * maps / reduces / 8;
    return run.set("mapreduce.task.io.sort.mb", 2);
  }

  private static Run sample() {
    MadeUpRun run = job(2, 1, 1);
    run.purpose = RunPurpose.SAMPLE;
    return run.set(Stamps.SAMPLE_SPLITS, 64)
        .set(Stamps.SAMPLE_SPLIT_BYTES, run.mapInputBytes)
        .set(Stamps.SAMPLE_INPUT_BYTES, 64 * run.mapInputBytes)
        .set(Stamps.SAMPLE_REDUCES, 8)
        .build();
  }

  private FirstRun first(List<Run> stored) {
    List<Features> features =
        stored.stream().map(run -> FeatureExtractor.probe(run, CodeLibrary.NONE)).toList();
    Match match =
        Matchers.DEFAULT
            .over(ProfileIndex.of(features), List.of())
            .match(FeatureExtractor.probe(sample(), CodeLibrary.NONE));
    return new FirstRun(sample(), match, stored, context);
  }

  @Test
  void aSampleIsScaledUpToTheJobThatItWasCutFrom() {
    Forecast forecast = first(List.of(whole)).job().forecast(Question.AS_IT_RAN);

    assertThat(forecast.detail().maps().count()).isEqualTo(64);
    assertThat(forecast.detail().reduces().count()).isEqualTo(8);
    assertThat(forecast.detail().shuffleBytes())
        .isCloseTo(64 * 32.0 * MadeUpRun.MB * 52 / 50, withinPercentage(1));
    assertThat(forecast.seconds()).isCloseTo(whole.seconds(), withinPercentage(15));
  }

  @Test
  void theIntervalWidensAsTheEvidenceWeakens() {
    double own =
        new Forecaster(whole, List.of(whole), context).forecast(Question.AS_IT_RAN).sigma();
    double matched = first(List.of(whole)).job().forecast(Question.AS_IT_RAN).sigma();
    double unmatched = first(List.of()).job().forecast(Question.AS_IT_RAN).sigma();

    assertThat(matched).isStrictlyBetween(own, unmatched);
  }

  @Test
  void oneTaskIsNoGroundForLessMemory() {
    Advisor<Run> advisor = new Advisor<>(MapReduceEngine.INSTANCE, context, Policy.DEFAULT);
    Settings before = Observation.of(whole).orElseThrow().settings();
    Settings fromHistory = before.with(Changes.of(advisor.advise(List.of(whole)).changes()));
    Settings fromSample =
        before.with(
            Changes.of(first(List.of(whole)).advise(Policy.DEFAULT, Question.AS_IT_RAN).changes()));

    for (TaskType side : TaskType.values()) {
      assertThat(fromHistory.containerMb(side)).isLessThan(before.containerMb(side));
      assertThat(fromSample.containerMb(side)).isGreaterThanOrEqualTo(before.containerMb(side));
      assertThat(fromSample.heapMb(side)).isGreaterThanOrEqualTo(before.heapMb(side));
    }
  }

  @Test
  void aJobThatHasRunIsAdvisedFromItsOwnRunsForTheSamplesInput() {
    OwnHistory own = OwnHistory.of(sample(), List.of(job(3, 16, 8).build())).orElseThrow();

    assertThat(own.question().inputScale()).isCloseTo(4, within(1e-9));
    assertThat(own.question().changes().get(Setting.REDUCES)).isEqualTo(8);
    assertThat(OwnHistory.of(sample(), List.of())).isEmpty();
  }
}
