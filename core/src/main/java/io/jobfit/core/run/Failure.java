package io.jobfit.core.run;

/** The cause of a failed or killed job or attempt. The diagnostics themselves are never kept. */
public enum Failure {
  NONE,
  /** Out of heap or native memory, or a container killed for passing its limit. */
  MEMORY,
  /** A node's local disks were full. */
  DISK,
  /** A quota of the file system was used up. */
  QUOTA,
  PERMISSION,
  /** A finished task's shuffle output could not be fetched. */
  LOST_OUTPUT,
  LOST_NODE,
  /** Its container was taken for another queue, or for the job's own maps. */
  PREEMPTED,
  /** It reported no progress for too long. */
  TIMEOUT,
  /** HDFS or another service did not answer. */
  NETWORK,
  /** An input file was missing, cut short or corrupt. */
  BAD_INPUT,
  /** The task threw some other exception. */
  EXCEPTION,
  /** The diagnostics name no cause. */
  OTHER;

  /** A lack of memory also shows as a pause, a broken pipe, or an exception that wraps it. */
  public boolean mayHideLackOfMemory() {
    return switch (this) {
      case TIMEOUT, NETWORK, BAD_INPUT, EXCEPTION, OTHER -> true;
      case NONE, MEMORY, DISK, QUOTA, PERMISSION, LOST_OUTPUT, LOST_NODE, PREEMPTED -> false;
    };
  }

  /** As a run's {@code failure} is published: none, memory, disk or other. */
  public Failure summarized() {
    return this == NONE || this == MEMORY || this == DISK ? this : OTHER;
  }
}
