package io.jobfit.spark.run;

/** Something about a run that bears on which advice is safe. */
public enum Trait {
  /** The driver ran in the cluster. */
  CLUSTER_MODE,
  /** The log has the plan of a SQL query. */
  SQL,
  /** Some code cannot be seen: a job outside any query, a UDF, or a plan that is cut short. */
  HIDDEN_CODE,
  /** The number of its output files follows its partitions. */
  WRITES_FILES,
  /** {@code rand}, {@code sample} and the like, which are seeded by partition. */
  RANDOM,
  /** {@code monotonically_increasing_id}, {@code spark_partition_id} and the like. */
  PARTITION_IDS,
  /**
   * {@code first}, {@code collect_list}, a limit, a row number and the like, which see the order of
   * rows.
   */
  ORDER_SENSITIVE,
  /** The program names a number of partitions. */
  EXPLICIT_PARTITIONS,
  /**
   * It shuffles RDDs, whose partitions {@code spark.default.parallelism} decides once it is set.
   */
  RDD_SHUFFLE,
  BROADCAST,
  /** Tasks ran Python workers, which live in the overhead. */
  PYTHON_WORKERS,
  /** A stream keeps state, so its checkpoint fixes its shuffle partitions. */
  STATEFUL,
  /** A stage needs all its slots at once. */
  BARRIER,
  /** It read files that {@code spark.sql.files.maxPartitionBytes} splits. */
  FILE_SOURCE_SCAN,
  /** It read through a Hadoop input format, which makes its own splits. */
  HADOOP_SCAN,
  /** Some executors had a resource profile of their own. */
  RESOURCE_PROFILES,
  /** Its session gave a setting different values for different queries. */
  SETTINGS_VARY,
  /** A container was killed for passing its limit, or ran out of memory outside the heap. */
  OUT_OF_OVERHEAD,
  /**
   * JVM options such as {@code -Xms} were written for its executors' or its driver's present heap.
   */
  HEAP_FLAGS,
  /** Its executors' GPUs, or their pods' CPUs, were set for their present cores. */
  CORES_TIED,
  /** Databricks ran it, and sized its executors by their nodes. */
  DATABRICKS,
  /** The history server has compacted its log, which has lost finished jobs. */
  COMPACTED,
  /** Its log is damaged, or lacks the ends of some tasks. */
  EVENTS_MISSING
}
