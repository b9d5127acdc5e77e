package io.jobfit.dag.model;

/** All that the model knows of how a run is set. */
public record DagSettings(
    Allocation allocation, ExecutorShape executor, PartitionSettings partitions) {}
