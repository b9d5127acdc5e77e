package io.jobfit.dag.engine;

import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.DagRun;
import io.jobfit.dag.run.Executor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run whose settings can be put to the model, and changed. */
public interface SubmittedRun extends DagRun {
  Submission submission();

  /** Where a new value for the key would have to go. */
  Recommendation.SetBy setBy(String key);

  /** The type of the nodes that it was stamped with, or null. */
  default @Nullable String nodeType() {
    return stamp(Stamps.NODE_TYPE);
  }

  /** Its containers count whether they are busy or idle. */
  @Override
  default @Nullable Double gbSeconds() {
    if (!hasConf()) {
      return null;
    }
    double mbMs = (double) submission().masterMb() * dag().durationMs();
    for (Executor executor : dag().executors()) {
      mbMs +=
          (double) Objects.requireNonNullElse(executor.containerMb(), 0)
              * (executor.endMs() - executor.startMs());
    }
    return mbMs / 1024 / 1000;
  }

  default ObservedRun observed() {
    return new ObservedRun(dag(), submission().forModel());
  }
}
