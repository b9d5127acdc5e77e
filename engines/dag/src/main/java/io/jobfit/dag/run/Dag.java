package io.jobfit.dag.run;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * The stages and executors of one run. All its times are milliseconds since the run's launch.
 *
 * @param durationMs to the run's end, or to its last event if it has no end
 * @param stages the attempts that were submitted, in that order. Skipped stages are left out
 * @param executors in the order in which they came. The driver is one only if it ran tasks
 * @param caches the data sets that the program asked to keep
 */
public record Dag(
    long durationMs,
    List<Stage> stages,
    List<Executor> executors,
    List<Cache> caches,
    Omitted omitted)
    implements Serializable {
  /**
   * What a very large run has beyond {@link DagLimits}.
   *
   * @param stages how many were left out: those with the least task time
   * @param succeeded the totals of those stages
   * @param executors how many were folded into others, which then have their slots and memory
   */
  public record Omitted(int stages, TaskTotals succeeded, TaskTotals wasted, int executors)
      implements Serializable {
    public static final Omitted NOTHING = new Omitted(0, TaskTotals.NONE, TaskTotals.NONE, 0);

    public Omitted plus(int moreStages, TaskTotals moreSucceeded, TaskTotals moreWasted) {
      return new Omitted(
          stages + moreStages, succeeded.plus(moreSucceeded), wasted.plus(moreWasted), executors);
    }
  }

  public Dag {
    stages = List.copyOf(stages);
    executors = List.copyOf(executors);
    caches = List.copyOf(caches);
  }

  public Dag(long durationMs, List<Stage> stages, List<Executor> executors, List<Cache> caches) {
    this(durationMs, stages, executors, caches, Omitted.NOTHING);
  }

  /** The exact totals of all successful task attempts. */
  public TaskTotals succeeded() {
    return stages.stream().map(Stage::succeeded).reduce(omitted.succeeded(), TaskTotals::plus);
  }

  /** The exact totals of all failed and killed task attempts. */
  public TaskTotals wasted() {
    return stages.stream().map(Stage::wasted).reduce(omitted.wasted(), TaskTotals::plus);
  }

  /**
   * The most heap that an executor was seen to use, garbage included; 0 if that was not measured.
   */
  public long peakHeapBytes() {
    return executors.stream()
        .mapToLong(one -> Objects.requireNonNullElse(one.peakHeapBytes(), 0L))
        .max()
        .orElse(0);
  }

  /** Those that had its executors. */
  public int hosts() {
    return (int) executors.stream().map(Executor::host).distinct().count();
  }
}
