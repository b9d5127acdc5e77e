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
  public long finishMs() {
    return launchMs + metrics.durationMs();
  }
}
