package io.jobfit.core.search;

import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Scores changes to a job. No change scores 1, less is better, and unsafe is infinite. */
public final class Scorer<C> {
  private final FittedJob<C> job;
  private final Objective objective;
  private final Set<Permission> allowed;
  private final boolean allEvidence;
  private final FittedJob.Cost before;
  private final Map<C, Double> scores = new HashMap<>();

  /** Asks every run's model, or only the baseline's, which is quicker. */
  public Scorer(
      FittedJob<C> job, Objective objective, Set<Permission> allowed, boolean allEvidence) {
    this.job = job;
    this.objective = objective;
    this.allowed = allowed;
    this.allEvidence = allEvidence;
    this.before = job.cost(job.unchanged(), allEvidence);
    scores.put(job.unchanged(), 1.0);
  }

  public double score(C changes) {
    return scores.computeIfAbsent(changes, this::compute);
  }

  private double compute(C changes) {
    if (!job.permits(changes, allowed)) {
      return Double.POSITIVE_INFINITY;
    }
    FittedJob.Cost after = job.cost(changes, allEvidence);
    return after.safe()
        ? objective.score(
            after.seconds() / before.seconds(), after.gbSeconds() / before.gbSeconds())
        : Double.POSITIVE_INFINITY;
  }
}
