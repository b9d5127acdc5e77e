package io.jobfit.mapreduce.safety;

import io.jobfit.core.policy.Permission;

/** The changes to a MapReduce job that need the policy's permission. */
public enum RiskyChange implements Permission {
  SINGLE_REDUCER_CHANGE(
      "The job has only ever run with one reducer, so its readers may rely on one sorted file or on"
          + " totals over all keys."),
  PARTITIONED_REDUCER_CHANGE(
      "The job has its own partitioner, a total order, or map files or a database as its output, so"
          + " the reducer count may matter beyond the job."),
  FORCED_REDUCERS_ON_WRITE(
      "The query writes a table, and setting or unsetting its reducer count can break a bucketed"
          + " insert."),
  CODED_REDUCER_CHANGE(
      "The driver sets the reducer count in code, so a later job may rely on it, as a map-side join"
          + " does."),
  DYNAMIC_PARTITION_CHANGE(
      "The query writes dynamic partitions, and fails if a task gets more of them than"
          + " hive.exec.max.dynamic.partitions.pernode."),
  SAMPLED_TASK_CHANGE(
      "The query samples, or draws seeded random numbers, in each task, so a different task count"
          + " returns different rows."),
  LESS_MEMORY_AFTER_FAILURE(
      "The job or one of its tasks has failed, and nothing shows that memory was not the cause."),
  COMBINER_REMOVAL("The job's result may depend on its combiner."),
  OUTPUT_COMPRESSION_CHANGE("The job's readers may rely on the format of its output files.");

  private final String risk;

  RiskyChange(String risk) {
    this.risk = risk;
  }

  @Override
  public String risk() {
    return risk;
  }
}
