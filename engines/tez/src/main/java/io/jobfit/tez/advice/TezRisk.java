package io.jobfit.tez.advice;

import io.jobfit.core.policy.Permission;
import io.jobfit.tez.run.TezSettings;

/**
 * The changes to a query that need the policy's permission. Those that MapReduce has too have the
 * same keys.
 */
public enum TezRisk implements Permission {
  DYNAMIC_PARTITION_CHANGE(
      "It writes dynamic partitions. Other tasks could each get more of them than their heap holds,"
          + " or than hive.exec.max.dynamic.partitions.pernode."),
  SAMPLED_TASK_CHANGE(
      "Each of its tasks samples, draws seeded random numbers or runs a script, so other tasks"
          + " could return other rows."),
  LESS_MEMORY_AFTER_FAILURE(
      "The query or one of its tasks has failed, and nothing shows that memory was not the cause."),
  UNSEEN_SETTINGS_CHANGE(
      "Its history shows only what its session started with, and the change could clash with a"
          + " SET of its script. Turn on "
          + TezSettings.SHOW_SETTINGS
          + " to show those.");

  private final String risk;

  TezRisk(String risk) {
    this.risk = risk;
  }

  @Override
  public String risk() {
    return risk;
  }
}
