package io.jobfit.spark.settings;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The allow-list. A setting is kept only if its key is here, and its value has the right form. */
public final class AllowList {
  private static final Predicate<String> PLAIN =
      Pattern.compile(
              "(?i)true|false|auto|client|cluster|fifo|fair|-?\\d{1,19}(?:\\.\\d{1,20})?(?:[kmgtp]?b?|[mu]?s|min|h|d)")
          .asMatchPredicate();
  private static final Predicate<String> STAMP =
      Pattern.compile("[\\w.:-]{1,100}|(?:spark\\.[\\w.]{1,60}=[\\w.]{0,20}&?){1,20}")
          .asMatchPredicate();

  private static final Set<String> STAMPS =
      Set.of(
          Stamps.RECOMMENDATION,
          Stamps.PURPOSE,
          Stamps.NODE_TYPE,
          Stamps.CODE,
          Stamps.INPUT_BYTES,
          Stamps.REPLACED,
          SparkKeys.SUBMISSION);

  /**
   * Settings that jobfit does not change, but that bear on what is safe or on why a run was slow.
   */
  private static final List<String> CONTEXT =
      List.of(
          "spark.submit.deployMode",
          "spark.scheduler.mode",
          "spark.speculation",
          "spark.locality.wait",
          "spark.task.maxFailures",
          "spark.driver.cores",
          "spark.driver.maxResultSize",
          "spark.driver.minMemoryOverhead",
          "spark.executor.minMemoryOverhead",
          "spark.executor.processTreeMetrics.enabled",
          "spark.executor.heartbeatInterval",
          "spark.yarn.am.memory",
          "spark.yarn.am.memoryOverhead",
          "spark.storage.memoryFraction",
          "spark.shuffle.memoryFraction",
          "spark.shuffle.service.enabled",
          "spark.dynamicAllocation.shuffleTracking.enabled",
          "spark.dynamicAllocation.executorAllocationRatio",
          "spark.dynamicAllocation.schedulerBacklogTimeout",
          "spark.dynamicAllocation.cachedExecutorIdleTimeout",
          "spark.sql.autoBroadcastJoinThreshold",
          "spark.sql.adaptive.coalescePartitions.enabled",
          "spark.sql.adaptive.coalescePartitions.initialPartitionNum",
          "spark.sql.adaptive.coalescePartitions.minPartitionSize",
          "spark.sql.adaptive.coalescePartitions.parallelismFirst",
          "spark.sql.adaptive.skewJoin.enabled",
          "spark.sql.files.openCostInBytes",
          "spark.sql.files.minPartitionNum",
          "yarn.scheduler.minimum-allocation-mb",
          "yarn.scheduler.maximum-allocation-mb",
          "yarn.scheduler.maximum-allocation-vcores",
          "yarn.nodemanager.resource.memory-mb",
          "yarn.nodemanager.resource.cpu-vcores");

  private static final Map<String, Predicate<String>> FORMS = forms();

  private AllowList() {}

  private static Map<String, Predicate<String>> forms() {
    Map<String, Predicate<String>> forms = new HashMap<>();
    CONTEXT.forEach(key -> forms.put(key, PLAIN));
    for (SparkSetting setting : SparkSetting.values()) {
      setting
          .keys()
          .forEach(
              key -> forms.put(key, PLAIN.or(value -> setting.unit().parse(value).isPresent())));
    }
    for (String stamp : STAMPS) {
      forms.put(stamp, STAMP);
      // spark-submit passes on only keys that begin so.
      forms.put(SparkKeys.prefixed(stamp), STAMP);
    }
    return Map.copyOf(forms);
  }

  public static Set<String> keys() {
    return FORMS.keySet();
  }

  /** Whether the key is one of jobfit's own marks, and no setting. */
  static boolean isStamp(String key) {
    return STAMPS.contains(key.replaceFirst("^spark\\.", ""));
  }

  /** Those that may be kept. */
  public static Map<String, String> of(Map<String, String> settings) {
    Map<String, String> kept = new TreeMap<>();
    settings.forEach(
        (key, value) -> {
          if (FORMS.getOrDefault(key, any -> false).test(value.strip())) {
            kept.put(key, UserText.mask(value.strip()));
          }
        });
    return kept;
  }
}
