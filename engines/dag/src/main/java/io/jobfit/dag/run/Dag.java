package io.jobfit.dag.run;

import java.io.Serializable;
import java.util.List;

/**
 * The stages and executors of one run. All its times are milliseconds since the run's launch.
 *
 * @param durationMs to the run's end, or to its last event if it has no end
 * @param stages the attempts that were submitted, in that order. Skipped stages are left out
 * @param executors in the order in which they came. The driver is one only if it ran tasks
 * @param caches the data sets that the program asked to keep
 */
public record Dag(long durationMs, List<Stage> stages, List<Executor> executors, List<Cache> caches)
    implements Serializable {
  public Dag {
    stages = List.copyOf(stages);
    executors = List.copyOf(executors);
    caches = List.copyOf(caches);
  }
}
