package io.jobfit.testbed.spark;

import java.util.Locale;

/**
 * An application of {@code testbed/spark/tpch.py}, as its owner submits it. Unless it says
 * otherwise, it has two executors of one core and 2 GB.
 */
public enum SparkApplication {
  OVERSIZED_EXECUTORS("q1", "--deploy-mode cluster --driver-memory 2g --executor-memory 4g"),
  IDLE_EXECUTORS("words", "--num-executors 4"),
  IDLE_MINIMUM(
      "q6",
      "--conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.minExecutors=4"
          + " --conf spark.default.parallelism=2"),
  TINY_DATA(
      "q13",
      "--conf spark.sql.adaptive.enabled=false --conf spark.sql.autoBroadcastJoinThreshold=-1"),
  TOO_FEW_PARTITIONS(
      "order-shares",
      "--executor-memory 512m --conf spark.sql.adaptive.enabled=false --conf"
          + " spark.sql.shuffle.partitions=1"),
  TINY_SPLITS("q6", "--conf spark.sql.files.maxPartitionBytes=256k"),
  OUT_OF_MEMORY("huge-record", "--executor-memory 512m --conf spark.task.maxFailures=1"),
  WELL_SET_PYTHON("words", "--executor-memory 1g"),
  WELL_SET_JOIN("q12", "--executor-memory 1g --num-executors 1 --executor-cores 2");

  final String program;
  final String options;

  SparkApplication(String program, String options) {
    this.program = program;
    this.options = options;
  }

  public String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
