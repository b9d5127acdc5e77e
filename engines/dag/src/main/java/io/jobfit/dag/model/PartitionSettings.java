package io.jobfit.dag.model;

import org.jspecify.annotations.Nullable;

/**
 * The settings that decide how many tasks a stage has.
 *
 * @param advisoryBytes the size up to which a shuffle's partitions are merged; null if they are not
 * @param parallelismFirst whether merging stops at one partition for each slot
 * @param splitsFollowSlots whether small inputs are split further, into one part for each slot
 * @param defaultParallelism null if it is the number of slots
 * @param sizes if not null, these decide in place of all the others
 */
public record PartitionSettings(
    int shufflePartitions,
    @Nullable Double advisoryBytes,
    boolean parallelismFirst,
    double splitBytes,
    boolean splitsFollowSlots,
    @Nullable Integer defaultParallelism,
    @Nullable TaskSizes sizes) {
  public PartitionSettings(
      int shufflePartitions,
      @Nullable Double advisoryBytes,
      boolean parallelismFirst,
      double splitBytes,
      boolean splitsFollowSlots,
      @Nullable Integer defaultParallelism) {
    this(
        shufflePartitions,
        advisoryBytes,
        parallelismFirst,
        splitBytes,
        splitsFollowSlots,
        defaultParallelism,
        null);
  }

  public PartitionSettings(TaskSizes sizes) {
    this(sizes.mostReducers(), null, false, sizes.mostSplitBytes(), true, null, sizes);
  }
}
