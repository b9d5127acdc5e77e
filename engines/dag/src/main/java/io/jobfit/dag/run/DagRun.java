package io.jobfit.dag.run;

import io.jobfit.core.run.JobRun;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run of an engine that has stages and executors. */
public interface DagRun extends JobRun {
  Dag dag();

  /** The memory of its executors and its driver, times their time; null if that is not known. */
  @Nullable Double gbSeconds();

  /** The values that it was given, as far as they are kept, by key. */
  Map<String, String> givenSettings();

  /** Whether its DAG has every stage that ran, each with its totals. */
  boolean hasAllStages();

  /** If not, as for a shell, a server or a stream, its length says nothing of its speed. */
  boolean isBatch();

  @Override
  default @Nullable Double taskGbSeconds() {
    if (gbSeconds() == null) {
      return null;
    }
    return dag().executors().stream()
        .mapToDouble(
            one -> Objects.requireNonNullElse(one.containerMb(), 0) / 1024.0 * one.seconds())
        .sum();
  }

  /** A vcore for each slot, and one for its master. */
  @Override
  default double vcoreSeconds() {
    return dag().durationMs() / 1000.0
        + dag().executors().stream().mapToDouble(one -> one.slots() * one.seconds()).sum();
  }
}
