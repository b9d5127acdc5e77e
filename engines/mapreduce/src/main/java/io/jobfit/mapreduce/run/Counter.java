package io.jobfit.mapreduce.run;

/** The counters that are kept for each attempt, by the names that Hadoop 3 gives them. */
public enum Counter {
  MAP_INPUT_RECORDS,
  /** Uncompressed input. Only Hadoop 1 counts it. */
  MAP_INPUT_BYTES,
  MAP_OUTPUT_RECORDS,
  MAP_OUTPUT_BYTES,
  MAP_OUTPUT_MATERIALIZED_BYTES,
  SPLIT_RAW_BYTES,
  COMBINE_INPUT_RECORDS,
  COMBINE_OUTPUT_RECORDS,
  SPILLED_RECORDS,
  REDUCE_SHUFFLE_BYTES,
  REDUCE_INPUT_GROUPS,
  REDUCE_INPUT_RECORDS,
  REDUCE_OUTPUT_RECORDS,
  FILE_BYTES_READ,
  FILE_BYTES_WRITTEN,
  /** The sum over every file system but the local one: HDFS, S3 and the like. */
  HDFS_BYTES_READ,
  /** The sum over every file system but the local one. */
  HDFS_BYTES_WRITTEN,
  /** What the input format read. */
  BYTES_READ,
  /** What the output format wrote. */
  BYTES_WRITTEN,
  CPU_MILLISECONDS,
  GC_TIME_MILLIS,
  /** The last reading, not the peak. */
  PHYSICAL_MEMORY_BYTES,
  /** The peak: Hadoop's counter of this name after {@code MAP_} or {@code REDUCE_}. */
  PHYSICAL_MEMORY_BYTES_MAX,
  VIRTUAL_MEMORY_BYTES,
  /** The peak: Hadoop's counter of this name after {@code MAP_} or {@code REDUCE_}. */
  VIRTUAL_MEMORY_BYTES_MAX,
  COMMITTED_HEAP_BYTES
}
