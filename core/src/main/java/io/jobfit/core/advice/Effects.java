package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.search.Stage;
import io.jobfit.core.search.Subject;
import io.jobfit.core.settings.Changes;
import java.util.ArrayList;
import java.util.List;

/** Predicts what changes do to a subject and to each of its stages. */
final class Effects {
  private Effects() {}

  static Effect of(Subject subject, Changes changes) {
    return new Effect(estimate(subject, Changes.NONE), estimate(subject, changes));
  }

  /** Stages run one after another and share their luck, so their intervals add up. */
  static Estimate estimate(Subject subject, Changes changes) {
    Estimate sum = new Estimate(0, 0, 0, 0);
    for (Stage stage : subject.stages()) {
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

  static List<Step> steps(Subject subject, List<Recommendation.Change> all) {
    List<Step> steps = new ArrayList<>();
    Changes soFar = Changes.NONE;
    Estimate before = estimate(subject, soFar);
    for (Recommendation.Change change : all) {
      soFar = change.after(soFar);
      Estimate after = estimate(subject, soFar);
      steps.add(
          new Step(
              change, before.seconds() - after.seconds(), before.gbSeconds() - after.gbSeconds()));
      before = after;
    }
    return steps;
  }

  static List<Recommendation.Stage> byStage(Subject subject, Changes changes) {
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
                  (long) (bytes / Limits.INPUT_RANGE),
                  (long) Math.ceil(bytes * Limits.INPUT_RANGE));
            })
        .toList();
  }

  private static Estimate estimate(Subject subject, Stage stage, Changes changes) {
    return Estimate.of(stage.job().forecast(subject.question().with(changes)));
  }
}
