package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import java.util.List;

/** Predicts what changes do to a tuning unit and to each of its stages. */
final class Effects {
  private Effects() {}

  /** Stages run one after another and have correlated noise, so their intervals add up. */
  static Estimate estimate(TuningUnit unit, Changes changes) {
    Estimate sum = new Estimate(0, 0, 0, 0);
    for (StageModel stage : unit.stages()) {
      Estimate one = estimate(unit, stage, changes);
      sum =
          new Estimate(
              sum.seconds() + stage.weight() * one.seconds(),
              sum.secondsLow() + stage.weight() * one.secondsLow(),
              sum.secondsHigh() + stage.weight() * one.secondsHigh(),
              sum.gbSeconds() + stage.weight() * one.gbSeconds());
    }
    return sum;
  }

  static List<Recommendation.StageEffect> byStage(TuningUnit unit, Changes changes) {
    return unit.stages().stream()
        .map(
            stage -> {
              double bytes =
                  stage.job().baseline().observation().inputBytes() * unit.question().inputScale();
              return new Recommendation.StageEffect(
                  stage.run().family(),
                  stage.run().jobId(),
                  new Effect(estimate(unit, stage, Changes.NONE), estimate(unit, stage, changes)),
                  (long) (bytes / SafetyLimits.INPUT_RANGE),
                  (long) Math.ceil(bytes * SafetyLimits.INPUT_RANGE));
            })
        .toList();
  }

  private static Estimate estimate(TuningUnit unit, StageModel stage, Changes changes) {
    return stage.job().forecast(unit.question().with(changes)).estimate();
  }
}
