package io.jobfit.core.findings;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One problem of a family. Its costs are for one run, and may overlap those of another finding.
 *
 * @param side the type of task, or the stage; null if it concerns the whole job
 * @param seconds what it adds to the job's time; null if the history cannot tell
 * @param gbSeconds the container memory that it wastes; null if the history cannot tell
 * @param detail what was seen
 * @param remedy what to do
 */
public record Finding(
    FindingType kind,
    @Nullable String side,
    FixType fixType,
    @Nullable Double seconds,
    @Nullable Double gbSeconds,
    String detail,
    String remedy)
    implements Serializable {
  /** The faults that are looked for. */
  public enum FindingType {
    DATA_SKEW,
    TIME_SKEW,
    GARBAGE_COLLECTION,
    SPILLS,
    TINY_TASKS,
    HUGE_TASKS,
    IDLE_MEMORY,
    SLOW_SHUFFLE,
    RETRIES,
    FAILURES,
    REGRESSION,
    SLOW_NODE,
    MASTER_RESTART,
    PREEMPTION,
    LOST_TASK,
    LOST_EXECUTOR,
    IDLE_EXECUTORS,
    DRIVER_BOUND,
    SMALL_FILES,
    CACHE_OVERFLOW
  }

  /** What has to change. */
  public enum FixType {
    SETTING,
    CODE,
    DATA,
    /** Its nodes, its scheduler or its file system. */
    CLUSTER,
    UNKNOWN
  }
}
