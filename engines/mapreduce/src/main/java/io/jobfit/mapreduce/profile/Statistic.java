package io.jobfit.mapreduce.profile;

/** The Elastisizer's dataflow statistics (its Table 5). Widths and memory are in bytes. */
public enum Statistic {
  INPUT_PAIR_WIDTH,
  REDUCE_PAIRS_PER_GROUP,
  MAP_SIZE_SEL,
  MAP_PAIRS_SEL,
  COMBINE_SIZE_SEL,
  COMBINE_PAIRS_SEL,
  REDUCE_SIZE_SEL,
  REDUCE_PAIRS_SEL,
  INPUT_COMPRESS_RATIO,
  INTERM_COMPRESS_RATIO,
  OUT_COMPRESS_RATIO,
  STARTUP_MEM,
  SETUP_MEM,
  CLEANUP_MEM,
  MAP_MEM_PER_RECORD,
  REDUCE_MEM_PER_RECORD
}
