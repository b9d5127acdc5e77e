package io.jobfit.core.advice;

import io.jobfit.core.observed.Observation;
import io.jobfit.core.observed.WholeJob;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.whatif.Question;
import java.util.List;
import java.util.Optional;

/**
 * How a sampled job is advised if it has run before: from its own runs, for the sample's input and
 * settings.
 */
public record OwnHistory(Run baseline, Question question) {
  /** Empty unless one of the runs succeeded, and has its configuration. */
  public static Optional<OwnHistory> of(Run sample, List<Run> history) {
    if (!Baselines.usable(sample) || history.stream().noneMatch(Baselines::usable)) {
      return Optional.empty();
    }
    Run baseline = Baselines.ofFamily(history);
    Observation sampled = Observation.of(sample).orElseThrow();
    Observation whole = new WholeJob(sampled).like(sampled, false);
    double scale = whole.inputBeside(Observation.of(baseline).orElseThrow());
    return Optional.of(
        new OwnHistory(
            baseline,
            new Question(
                Changes.to(whole.settings()).without(Setting.WISHED_MAPS), scale, null, null)));
  }
}
