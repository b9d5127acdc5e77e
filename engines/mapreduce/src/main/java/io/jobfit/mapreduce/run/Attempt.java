package io.jobfit.mapreduce.run;

import io.jobfit.contract.Probe;
import io.jobfit.core.run.Failure;
import java.io.Serializable;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a task. Times are epoch milliseconds, or {@link #UNKNOWN}.
 *
 * @param task the task's number among those of its kind
 * @param number the attempt's number within its task
 * @param host the node's name without rack, port or tracker prefix; empty when unknown
 * @param mapFinishMs when a map had read all its input and began its last spill
 * @param shuffleFinishMs when a reducer had fetched all map outputs
 * @param sortFinishMs when a reducer had merged them and began to reduce
 * @param trace null unless the attempt was profiled
 */
public record Attempt(
    Kind kind,
    int task,
    int number,
    AttemptStatus outcome,
    Failure failure,
    String host,
    long startMs,
    long mapFinishMs,
    long shuffleFinishMs,
    long sortFinishMs,
    long finishMs,
    AttemptCounters counters,
    @Nullable Trace trace)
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
  public enum AttemptStatus {
    SUCCEEDED,
    FAILED,
    KILLED,
    UNFINISHED
  }

  public Attempt withTrace(@Nullable Trace other) {
    return copy(ms -> ms, ms -> ms, counters, other);
  }

  public Attempt withCounters(AttemptCounters others) {
    return copy(ms -> ms, ms -> ms, others, trace);
  }

  /** Without the times at which its phases ended. */
  public Attempt withoutMarks() {
    return copy(ms -> ms, ms -> UNKNOWN, counters, trace);
  }

  /** With every known time so much later. */
  public Attempt shifted(long byMs) {
    LongUnaryOperator later = ms -> ms > 0 ? ms + byMs : ms;
    return copy(later, later, counters, trace);
  }

  /** Whether a reducer's history says when its shuffle and its merge ended. */
  public boolean hasShuffleMarks() {
    return startMs <= shuffleFinishMs
        && shuffleFinishMs <= sortFinishMs
        && sortFinishMs <= finishMs;
  }

  private Attempt copy(
      LongUnaryOperator end,
      LongUnaryOperator mark,
      AttemptCounters others,
      @Nullable Trace other) {
    return new Attempt(
        kind,
        task,
        number,
        outcome,
        failure,
        host,
        end.applyAsLong(startMs),
        mark.applyAsLong(mapFinishMs),
        mark.applyAsLong(shuffleFinishMs),
        mark.applyAsLong(sortFinishMs),
        end.applyAsLong(finishMs),
        others,
        other);
  }

  /** Whether the history gives a start and a finish, in that order. */
  public boolean timed() {
    return startMs > 0 && finishMs >= startMs;
  }

  /** Meaningful only when {@link #timed()}. */
  public double seconds() {
    return (finishMs - startMs) / 1000.0;
  }

  /** The same, less what a profiler added. */
  public double unprofiledSeconds() {
    return trace == null ? seconds() : Math.max(0, seconds() - trace.overheadSeconds());
  }

  /** A counter, or 0 if it is absent. */
  public long count(Counter counter) {
    return counters.get(counter, 0);
  }

  /** What its trace measured, or 0. */
  public long probed(Probe probe) {
    return trace == null ? 0 : trace.get(probe);
  }
}
