package io.jobfit.core.run;

/** What submitted a job. The published tables call it {@code engine}. */
public enum Submitter {
  JAVA,
  STREAMING,
  HIVE,
  PIG,
  /** A Spark application in Scala, Java or R. */
  SPARK,
  PYSPARK,
  /** The {@code spark-sql} command, or a server of SQL. */
  SPARK_SQL
}
