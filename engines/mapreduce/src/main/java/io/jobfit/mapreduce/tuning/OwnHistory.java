package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.SampleExtrapolator;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import java.util.Optional;

/**
 * How a sampled job is advised if it has run before: from its own runs, for the sample's input and
 * settings.
 */
public record OwnHistory(Run baseline, Question question) {
  /** Empty unless one of the runs succeeded, and has its configuration. */
  public static Optional<OwnHistory> of(Run sample, List<Run> history) {
    if (!sample.canBeBaseline() || history.stream().noneMatch(Run::canBeBaseline)) {
      return Optional.empty();
    }
    Run baseline = Baselines.ofFamily(history);
    Observation sampled = Observation.of(sample).orElseThrow();
    Observation whole = new SampleExtrapolator(sampled).like(sampled, false);
    double scale = whole.inputRatioTo(Observation.of(baseline).orElseThrow());
    return Optional.of(
        new OwnHistory(
            baseline,
            new Question(
                Changes.to(whole.settings()).without(Setting.WISHED_MAPS), scale, null, null)));
  }

  public Recommendation advise(List<Run> history, ClusterContext context, Policy policy) {
    return new Advisor<>(MapReduceEngine.INSTANCE, context, policy)
        .advise(
            baseline,
            history,
            () -> new MapReduceJob(TuningUnits.of(baseline, history, question, context, policy)));
  }
}
