package io.jobfit.dag.engine;

import io.jobfit.core.policy.Permission;
import io.jobfit.core.search.SearchDimension;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one engine may change in one family, and why it would. Values are beside {@link
 * DagJob#start}.
 */
public interface TuningRules {
  /** Without the number of executors and their cores, if the job is fitted to its cluster. */
  List<SearchDimension<Overrides>> searchSpace(DagJob job);

  /**
   * With the values that these make necessary, and that fit the job to its cluster if it is to be.
   */
  Overrides complete(DagJob job, Overrides chosen);

  /** The first limit that they break, of those that no policy lifts. */
  Optional<String> breach(DagJob job, DagJob.Variant changed);

  /** In a fixed order. */
  Set<? extends Permission> needs(DagJob job, DagJob.Variant changed);

  /** Why it could not run at all. */
  Optional<String> objection(DagJob job, Submission submission);

  /** Whether the policy keeps the key as it is. */
  boolean locks(String key);

  /** What was seen, and what the key's new value should do. */
  String reason(DagJob job, DagJob.Variant changed, String key);

  /** What people usually set, a step at a time. */
  List<Overrides> rulesOfThumb(DagJob job);

  /** Why some settings are left alone, where that would surprise. */
  List<String> notes();
}
