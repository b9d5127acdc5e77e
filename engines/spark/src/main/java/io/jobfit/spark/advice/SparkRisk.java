package io.jobfit.spark.advice;

import io.jobfit.core.policy.Permission;

/** The changes to a Spark application that need the policy's permission. */
public enum SparkRisk implements Permission {
  PARTITIONING_CHANGE(
      "Its result may depend on its partitions: it samples, draws random numbers, numbers its rows"
          + " or depends on their order, or its code cannot be seen."),
  OUTPUT_FILE_COUNT_CHANGE(
      "It would write another number of files, which their readers may rely on."),
  LESS_MEMORY_AFTER_FAILURE(
      "The application, a task or an executor has failed, and nothing shows that memory was not the"
          + " cause.");

  private final String risk;

  SparkRisk(String risk) {
    this.risk = risk;
  }

  @Override
  public String risk() {
    return risk;
  }
}
