package io.jobfit.spark.run;

/** All kinds are costed and diagnosed, but only a batch application is tuned. */
public enum ApplicationKind {
  BATCH,
  SHELL,
  NOTEBOOK,
  /** A Thrift, Kyuubi or Spark Connect server. */
  SERVER,
  STREAM
}
