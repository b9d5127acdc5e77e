package io.jobfit.dag.model;

/** All that the model knows of how a run is set. */
public record DagSettings(
    Allocation allocation,
    ExecutorShape executor,
    PartitionSettings partitions,
    Hardware hardware) {
  public DagSettings(Allocation allocation, ExecutorShape executor, PartitionSettings partitions) {
    this(allocation, executor, partitions, Hardware.SAME);
  }

  public DagSettings on(Hardware other) {
    Integer most = other.executors();
    return new DagSettings(
        most == null ? allocation : allocation.atMost(most), executor, partitions, other);
  }
}
