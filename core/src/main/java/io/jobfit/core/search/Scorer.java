package io.jobfit.core.search;

import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Scores changes to a job. No change scores 1, less is better, and unsafe is infinite. */
public final class Scorer<C> {
  /** Explanations whose times differ by less agree. */
  private static final double ALIKE = 0.02;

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
    if (!after.safe()) {
      return Double.POSITIVE_INFINITY;
    }
    double time = after.seconds() / before.seconds();
    double memory = after.gbSeconds() / before.gbSeconds();
    double worst = 0;
    for (int i = 0; i < after.otherwise().size(); i++) {
      double slower = after.otherwise().get(i) / before.otherwise().get(i) / (1 + ALIKE);
      worst = Math.max(worst, objective.score(time * slower, memory * slower));
    }
    // A gain counts only if there is one under every explanation of the job's runs.
    return Math.max(objective.score(time, memory), worst >= 1 ? worst : 0);
  }
}
