package io.jobfit.core.engine;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.search.SearchDimension;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A job, or all stages of a script, with its models and its safety limits.
 *
 * @param <C> new values for some of the engine's settings. Equal values must be equal objects
 */
public interface FittedJob<C> {
  /**
   * A prediction for the search.
   *
   * @param safe false if it breaks a limit that only a prediction can show, such as a disk's size
   * @param otherwise the time under each other explanation that the job's runs allow, or on its
   *     busiest day, relative to {@code seconds}
   */
  record Cost(double seconds, double gbSeconds, boolean safe, List<Double> otherwise) {
    public Cost(double seconds, double gbSeconds, boolean safe) {
      this(seconds, gbSeconds, safe, List.of());
    }
  }

  /** The run that each stage starts from, the longest first. */
  List<? extends JobRun> baselines();

  C unchanged();

  /** Reads changes that {@link #explain} gave. */
  C valuesOf(List<Change> changes);

  /** Why no change is worth searching for, if that is so. */
  Optional<String> whyLeaveAlone();

  /** Has the same dimensions whatever is allowed, so that a point keeps its meaning. */
  List<SearchDimension<C>> searchSpace(Set<Permission> allowed);

  /**
   * If the values fix what the engine would otherwise adapt to the data: the job with a search
   * space that leaves that free.
   */
  Optional<FittedJob<C>> adaptiveAlternative(C values);

  /** Whether the values keep within every limit that can be judged without a prediction. */
  boolean permits(C values, Set<Permission> allowed);

  /** The permissions that the values would take, in a fixed order. */
  Set<? extends Permission> needs(C values);

  /** Why the job could not run at all with values that a user gave. */
  Optional<String> objection(C values);

  /** What could break with values that a user gave, or on more input, a sentence each. */
  List<String> risks(C values, Set<Permission> allowed);

  /** By the baseline's model alone, which is quick, or by those of all its runs. */
  Cost cost(C values, boolean allEvidence);

  /** For one execution of the whole. */
  Estimate estimate(C values);

  /** The effect on each stage, and the input sizes that it is valid for. */
  List<Recommendation.StageEffect> byStage(C values);

  /** The values in the job's own keys, each with its reason. */
  List<Change> explain(C values);

  /** What rules of thumb would change, as a baseline for the search. */
  Proposal<C> byRules(Set<Permission> allowed);

  /** Whether some container gets smaller, which saves whatever the time. */
  boolean lowersMemory(C values);

  /** How much identical runs differ, in the logarithm of their time. */
  double runNoise();

  /** Why some settings are left alone, where that would surprise. */
  List<String> notes();
}
