package io.jobfit.core.run;

/** What submitted a job. The published tables call it {@code engine}. */
public enum Submitter {
  JAVA,
  STREAMING,
  HIVE,
  PIG
}
