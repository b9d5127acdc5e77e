package io.jobfit.core.policy;

import java.util.Locale;

/**
 * A kind of change that could alter a job's output, and is advised only if the policy allows it.
 */
public enum Permission {
  SINGLE_REDUCER_CHANGE(
      "The job has only ever run with one reducer, so its readers may rely on one sorted file or on"
          + " totals over all keys."),
  PARTITIONED_REDUCER_CHANGE(
      "The job has its own partitioner, a total order, or map files or a database as its output, so"
          + " the reducer count may matter beyond the job."),
  FORCED_REDUCERS_ON_WRITE(
      "The query writes a table, and a forced reducer count can break a bucketed insert."),
  COMBINER_REMOVAL("The job's result may depend on its combiner."),
  OUTPUT_COMPRESSION_CHANGE("The job's readers may rely on the format of its output files.");

  private final String risk;

  Permission(String risk) {
    this.risk = risk;
  }

  public String risk() {
    return risk;
  }

  /** Its key in the policy file. */
  public String key() {
    return "allow_" + name().toLowerCase(Locale.ROOT);
  }
}
