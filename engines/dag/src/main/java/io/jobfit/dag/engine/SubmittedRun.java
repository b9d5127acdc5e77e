package io.jobfit.dag.engine;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.DagRun;
import org.jspecify.annotations.Nullable;

/** A run whose settings can be put to the model, and changed. */
public interface SubmittedRun extends DagRun {
  Submission submission();

  /** Where a new value for the key would have to go. */
  Recommendation.SetBy setBy(String key);

  /** The type of the nodes that it was stamped with, or null. */
  @Nullable String nodeType();

  default ObservedRun observed() {
    return new ObservedRun(dag(), submission().forModel());
  }
}
