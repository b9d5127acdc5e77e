package io.jobfit.mapreduce.profile;

/** The Elastisizer's dataflow fields (its Table 4). All but the first two are per task. */
public enum Flow {
  MAP_TASKS,
  REDUCE_TASKS,
  MAP_INPUT_RECORDS,
  /** Uncompressed. */
  MAP_INPUT_BYTES,
  MAP_OUTPUT_RECORDS,
  MAP_OUTPUT_BYTES,
  MAP_NUM_SPILLS,
  /** The merge passes over a map's spills. */
  MAP_NUM_SPILL_MERGES,
  /** Records in the buffer at a spill. */
  MAP_RECS_PER_BUFF_SPILL,
  /** Their bytes. */
  MAP_BUFF_SPILL_SIZE,
  /** Records in a spill file, after the combiner. */
  MAP_RECORDS_PER_SPILL,
  /** Its bytes on disk. */
  MAP_SPILL_SIZE,
  REDUCE_SHUFFLE_BYTES,
  REDUCE_INPUT_GROUPS,
  REDUCE_INPUT_RECORDS,
  /** Uncompressed. */
  REDUCE_INPUT_BYTES,
  REDUCE_OUTPUT_RECORDS,
  /** Uncompressed. */
  REDUCE_OUTPUT_BYTES,
  COMBINE_INPUT_RECORDS,
  COMBINE_OUTPUT_RECORDS,
  SPILLED_RECORDS,
  FILE_BYTES_READ,
  FILE_BYTES_WRITTEN,
  HDFS_BYTES_READ,
  HDFS_BYTES_WRITTEN
}
