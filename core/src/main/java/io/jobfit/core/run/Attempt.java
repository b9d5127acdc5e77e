package io.jobfit.core.run;

import java.io.Serializable;

/**
 * One attempt at a task. Times are epoch milliseconds, or {@link #UNKNOWN}.
 *
 * @param task the task's number among those of its kind
 * @param number the attempt's number within its task
 * @param host the node's name without rack, port or tracker prefix; empty when unknown
 * @param mapFinishMs when a map had read all its input and began its last spill
 * @param shuffleFinishMs when a reducer had fetched all map outputs
 * @param sortFinishMs when a reducer had merged them and began to reduce
 */
public record Attempt(
    Kind kind,
    int task,
    int number,
    Outcome outcome,
    Failure failure,
    String host,
    long startMs,
    long mapFinishMs,
    long shuffleFinishMs,
    long sortFinishMs,
    long finishMs,
    TaskCounters counters)
    implements Serializable {

  public static final long UNKNOWN = -1;

  /** Only Hadoop 1 runs a job's setup and cleanup as tasks. */
  public enum Kind {
    MAP,
    REDUCE,
    SETUP,
    CLEANUP
  }

  /** What the attempt's last event says. */
  public enum Outcome {
    SUCCEEDED,
    FAILED,
    KILLED,
    UNFINISHED
  }

  /** Whether the history gives a start and a finish, in that order. */
  public boolean timed() {
    return startMs > 0 && finishMs >= startMs;
  }

  /** Meaningful only when {@link #timed()}. */
  public double seconds() {
    return (finishMs - startMs) / 1000.0;
  }
}
