package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.engine.FittedJob;
import java.util.List;

/** New values for a job, and the same as changes with their reasons. */
public record Proposal<C>(FittedJob<C> job, C values, List<Change> changes) {
  /** With the job's own reasons. */
  public static <C> Proposal<C> of(FittedJob<C> job, C values) {
    return new Proposal<>(job, values, job.explain(values));
  }

  static <C> Proposal<C> unchanged(FittedJob<C> job) {
    return new Proposal<>(job, job.unchanged(), List.of());
  }

  Effect effect() {
    return new Effect(job.estimate(job.unchanged()), job.estimate(values));
  }

  List<Recommendation.StageEffect> byStage() {
    return job.byStage(values);
  }
}
