package io.jobfit.core.run;

/** How a job ended. {@code INCOMPLETE} means that its history has no terminal event. */
public enum RunStatus {
  SUCCEEDED,
  FAILED,
  KILLED,
  ERROR,
  INCOMPLETE
}
