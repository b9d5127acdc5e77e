package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import java.util.List;

/** Predicts what changes do to a subject and to each of its stages. */
final class Effects {
  private Effects() {}

  /** Stages run one after another and share their luck, so their intervals add up. */
  static Estimate estimate(TuningUnit subject, Changes changes) {
    Estimate sum = new Estimate(0, 0, 0, 0);
    for (StageModel stage : subject.stages()) {
      Estimate one = estimate(subject, stage, changes);
      sum =
          new Estimate(
              sum.seconds() + stage.weight() * one.seconds(),
              sum.secondsLow() + stage.weight() * one.secondsLow(),
              sum.secondsHigh() + stage.weight() * one.secondsHigh(),
              sum.gbSeconds() + stage.weight() * one.gbSeconds());
    }
    return sum;
  }

  static List<Recommendation.Stage> byStage(TuningUnit subject, Changes changes) {
    return subject.stages().stream()
        .map(
            stage -> {
              double bytes =
                  stage.job().baseline().seen().inputBytes() * subject.question().inputScale();
              return new Recommendation.Stage(
                  stage.run().family(),
                  stage.run().jobId(),
                  new Effect(
                      estimate(subject, stage, Changes.NONE), estimate(subject, stage, changes)),
                  (long) (bytes / SafetyLimits.INPUT_RANGE),
                  (long) Math.ceil(bytes * SafetyLimits.INPUT_RANGE));
            })
        .toList();
  }

  private static Estimate estimate(TuningUnit subject, StageModel stage, Changes changes) {
    return stage.job().forecast(subject.question().with(changes)).estimate();
  }
}
