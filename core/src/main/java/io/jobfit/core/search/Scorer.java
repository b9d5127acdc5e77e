package io.jobfit.core.search;

import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.whatif.Forecast;
import io.jobfit.core.whatif.Prediction;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Scores changes to a subject. No change scores 1, less is better, and unsafe is infinite. */
final class Scorer {
  private static final Outcome UNSAFE =
      new Outcome(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  private final Subject subject;
  private final Objective objective;
  private final Set<Permission> allowed;
  private final boolean allEvidence;
  private final Outcome before;
  private final Map<Changes, Double> scores = new HashMap<>();

  private record Outcome(double seconds, double gbSeconds) {}

  /**
   * Makes a scorer.
   *
   * @param allEvidence whether to ask every run's model, or only the baseline's, which is quicker
   */
  Scorer(Subject subject, Objective objective, Set<Permission> allowed, boolean allEvidence) {
    this.subject = subject;
    this.objective = objective;
    this.allowed = allowed;
    this.allEvidence = allEvidence;
    this.before = outcome(Changes.NONE, false);
    scores.put(Changes.NONE, 1.0);
  }

  double score(Changes changes) {
    return scores.computeIfAbsent(changes, this::compute);
  }

  double seconds(Changes changes) {
    return outcome(changes, false).seconds;
  }

  private double compute(Changes changes) {
    Outcome after = subject.permits(changes, allowed) ? outcome(changes, true) : UNSAFE;
    return objective.score(after.seconds / before.seconds, after.gbSeconds / before.gbSeconds);
  }

  private Outcome outcome(Changes changes, boolean checked) {
    double seconds = 0;
    double gbSeconds = 0;
    for (Stage stage : subject.stages()) {

      Prediction prediction;
      if (allEvidence) {
        Forecast forecast = stage.job().forecast(subject.question().with(changes));
        prediction = forecast.detail();
        seconds += stage.weight() * forecast.seconds();
        gbSeconds += stage.weight() * forecast.gbSeconds();
      } else {
        prediction = subject.predict(stage, changes);
        seconds += stage.weight() * prediction.seconds();
        gbSeconds += stage.weight() * prediction.gbSeconds();
      }
      if (checked && stage.limits().couldFillDisk(prediction, subject.inputScale())) {
        return UNSAFE;
      }
    }
    return new Outcome(seconds, gbSeconds);
  }
}
