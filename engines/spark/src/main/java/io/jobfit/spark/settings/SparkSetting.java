package io.jobfit.spark.settings;

import io.jobfit.core.BadInputException;
import io.jobfit.core.settings.TunableSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The settings that jobfit models: each one's keys, unit, range and default. */
public enum SparkSetting implements TunableSetting {
  EXECUTORS(Unit.COUNT, 0, 2, "spark.executor.instances"),
  /** A standalone executor has all its worker's cores by default. */
  EXECUTOR_CORES(Unit.COUNT, 1, 1, "spark.executor.cores"),
  /** Of all executors together, under a standalone master or Mesos. */
  TOTAL_CORES(Unit.COUNT, 1, Double.NaN, "spark.cores.max"),
  EXECUTOR_MEMORY(Unit.MB, 450, 1024, "spark.executor.memory"),
  EXECUTOR_OVERHEAD(
      Unit.MB,
      0,
      Double.NaN,
      "spark.executor.memoryOverhead",
      "spark.yarn.executor.memoryOverhead"),
  EXECUTOR_OVERHEAD_FACTOR(
      Unit.FACTOR,
      0,
      0.1,
      "spark.executor.memoryOverheadFactor",
      "spark.kubernetes.memoryOverheadFactor"),
  OFF_HEAP_ENABLED(Unit.FLAG, 0, 0, "spark.memory.offHeap.enabled"),
  OFF_HEAP_SIZE(Unit.BYTES, 0, 0, "spark.memory.offHeap.size"),
  PYSPARK_MEMORY(Unit.MB, 0, 0, "spark.executor.pyspark.memory"),
  MEMORY_FRACTION(Unit.FRACTION, 0, 0.6, "spark.memory.fraction"),
  STORAGE_FRACTION(Unit.FRACTION, 0, 0.5, "spark.memory.storageFraction"),
  TASK_CPUS(Unit.COUNT, 1, 1, "spark.task.cpus"),
  DRIVER_MEMORY(Unit.MB, 450, 1024, "spark.driver.memory"),
  DRIVER_OVERHEAD(
      Unit.MB, 0, Double.NaN, "spark.driver.memoryOverhead", "spark.yarn.driver.memoryOverhead"),
  DRIVER_OVERHEAD_FACTOR(
      Unit.FACTOR,
      0,
      0.1,
      "spark.driver.memoryOverheadFactor",
      "spark.kubernetes.memoryOverheadFactor"),
  DYNAMIC_ALLOCATION(Unit.FLAG, 0, 0, "spark.dynamicAllocation.enabled"),
  MIN_EXECUTORS(Unit.COUNT, 0, 0, "spark.dynamicAllocation.minExecutors"),
  INITIAL_EXECUTORS(Unit.COUNT, 0, Double.NaN, "spark.dynamicAllocation.initialExecutors"),
  MAX_EXECUTORS(Unit.COUNT, 1, Integer.MAX_VALUE, "spark.dynamicAllocation.maxExecutors"),
  EXECUTOR_IDLE_TIMEOUT(Unit.SECONDS, 0, 60, "spark.dynamicAllocation.executorIdleTimeout"),
  SHUFFLE_PARTITIONS(Unit.COUNT, 1, 200, "spark.sql.shuffle.partitions"),
  /** By default the number of cores, which no setting tells. */
  DEFAULT_PARALLELISM(Unit.COUNT, 1, Double.NaN, "spark.default.parallelism"),
  ADAPTIVE(Unit.FLAG, 0, 1, "spark.sql.adaptive.enabled"),
  ADVISORY_PARTITION_SIZE(
      Unit.BYTES,
      1,
      64 << 20,
      "spark.sql.adaptive.advisoryPartitionSizeInBytes",
      "spark.sql.adaptive.shuffle.targetPostShuffleInputSize"),
  FILE_SPLIT_SIZE(Unit.BYTES, 1, 128 << 20, "spark.sql.files.maxPartitionBytes");

  private static final Map<String, SparkSetting> BY_KEY = new HashMap<>();

  static {
    for (SparkSetting setting : values()) {
      setting.keys.forEach(key -> BY_KEY.put(key, setting));
    }
  }

  private final Unit unit;
  private final double least;
  private final double byDefault;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> keys;

  SparkSetting(Unit unit, double least, double byDefault, String... keys) {
    this.unit = unit;
    this.least = least;
    this.byDefault = byDefault;
    this.keys = List.of(keys);
  }

  /** The setting that has this key in any spelling. */
  public static Optional<SparkSetting> withKey(String key) {
    return Optional.ofNullable(BY_KEY.get(key));
  }

  public String key() {
    return keys.get(0);
  }

  public Unit unit() {
    return unit;
  }

  /** In today's Spark. It is NaN where it follows from something else. */
  double byDefault() {
    return byDefault;
  }

  @Override
  public List<String> keys() {
    return keys;
  }

  @Override
  public boolean isSuggestedForTypos() {
    return true;
  }

  @Override
  public Optional<TunableSetting> steers() {
    return switch (this) {
      case EXECUTOR_OVERHEAD_FACTOR -> Optional.of(EXECUTOR_OVERHEAD);
      case DRIVER_OVERHEAD_FACTOR -> Optional.of(DRIVER_OVERHEAD);
      case TOTAL_CORES -> Optional.of(EXECUTORS);
      default -> Optional.empty();
    };
  }

  @Override
  public void check(String key, String value) {
    OptionalDouble parsed = unit.parse(value);
    if (parsed.isEmpty()) {
      throw new BadInputException(
          "%s must be %s, but is \"%s\".".formatted(key, unit.expected(), value));
    }
    if (parsed.getAsDouble() < least) {
      throw new BadInputException(
          "%s must be at least %s, but is %s.".formatted(key, unit.format(least), value));
    }
  }
}
