package io.jobfit.mapreduce.profile;

/**
 * The Elastisizer's cost statistics (its Table 3), in nanoseconds per unit of work.
 *
 * <p>Each has a value to start from when a cluster has shown nothing better. These are orders of
 * magnitude for commodity servers, not measurements: the fit to task times moves them.
 */
public enum CostFactor {
  /** Per byte. */
  READ_HDFS_IO_COST(8, 100),
  /** Per byte. */
  WRITE_HDFS_IO_COST(15, 60),
  /** Per byte. */
  READ_LOCAL_IO_COST(3, 15),
  /** Per byte. */
  WRITE_LOCAL_IO_COST(5, 20),
  /** Per byte shuffled. */
  NETWORK_COST(8, 25),
  /** Per input record. */
  MAP_CPU_COST(1000),
  /** Per input record. */
  REDUCE_CPU_COST(500),
  /** Per input record. */
  COMBINE_CPU_COST(150),
  /** Per record. */
  PARTITION_CPU_COST(30),
  /** Per record. */
  SERDE_CPU_COST(100),
  /** Per comparison, of which sorting n records takes n log2 n. */
  SORT_CPU_COST(40),
  /** Per record and merge pass. */
  MERGE_CPU_COST(300),
  /** Per task: from the container's launch, through the JVM's start, to the first record. */
  SETUP_CPU_COST(2.5e9),
  /** Per task: committing its output and reporting back. */
  CLEANUP_CPU_COST(1e8),
  /** Per compressed byte. */
  INPUT_UNCOMPRESS_CPU_COST(15),
  /** Per uncompressed byte, with Hadoop's default codec. */
  INTERM_UNCOMPRESS_CPU_COST(6, 100),
  /** Per uncompressed byte, with Hadoop's default codec. */
  INTERM_COMPRESS_CPU_COST(50, 500),
  /** Per uncompressed byte. */
  OUTPUT_COMPRESS_CPU_COST(50, 1000),
  /** Per spill file or fetched map output, whatever its size. The paper has no such field. */
  SEGMENT_COST(5e6, 1e8);

  private final double typicalNanos;

  private final double mostNanos;

  CostFactor(double typicalNanos) {
    this(typicalNanos, Double.POSITIVE_INFINITY);
  }

  CostFactor(double typicalNanos, double mostNanos) {
    this.typicalNanos = typicalNanos;
    this.mostNanos = mostNanos;
  }

  /**
   * What a slow machine takes, when the task has the device to itself. Time beyond that has another
   * cause, even if a trace timed it around a read or a write.
   */
  public double mostNanos() {
    return mostNanos;
  }

  public double typicalNanos() {
    return typicalNanos;
  }
}
