package io.jobfit.dag.model;

/**
 * All that the model knows of how a run is set.
 *
 * @param reusesExecutors if not, each task has a JVM of its own
 */
public record DagSettings(
    Allocation allocation,
    ExecutorShape executor,
    PartitionSettings partitions,
    boolean reusesExecutors,
    Hardware hardware) {
  public DagSettings(Allocation allocation, ExecutorShape executor, PartitionSettings partitions) {
    this(allocation, executor, partitions, true, Hardware.SAME);
  }

  public DagSettings on(Hardware other) {
    Integer most = other.executors();
    return new DagSettings(
        most == null ? allocation : allocation.atMost(most),
        executor,
        partitions,
        reusesExecutors,
        other);
  }
}
