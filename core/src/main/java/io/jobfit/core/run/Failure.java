package io.jobfit.core.run;

/** The cause of a failed or killed job or attempt. The diagnostics themselves are never kept. */
public enum Failure {
  NONE,
  /** Out of heap or native memory, or a container killed for passing its limit. */
  MEMORY,
  /** A node's local disks were full. */
  DISK,
  OTHER
}
