package io.jobfit.dag.run;

import io.jobfit.core.run.Failure;
import java.io.Serializable;

/**
 * One attempt of a task.
 *
 * @param index its partition
 * @param executor its executor's position in {@link Dag#executors}
 * @param weight how many attempts it stands for: 1 unless its stage is sampled
 * @param failure why it failed, or {@code NONE}. One that lost to its speculative twin has not
 *     failed
 * @param metrics its own, with a count of 1
 */
public record Task(
    int index,
    int executor,
    long launchMs,
    int weight,
    boolean succeeded,
    boolean speculative,
    Failure failure,
    TaskTotals metrics)
    implements Serializable {
  Task withWeight(int other) {
    return new Task(index, executor, launchMs, other, succeeded, speculative, failure, metrics);
  }

  /** The same task, on that executor at that time. */
  public Task moved(int toExecutor, long toLaunchMs) {
    return new Task(
        index, toExecutor, toLaunchMs, weight, succeeded, speculative, failure, metrics);
  }

  public long finishMs() {
    return launchMs + metrics.durationMs();
  }
}
