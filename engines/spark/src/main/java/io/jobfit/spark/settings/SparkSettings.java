package io.jobfit.spark.settings;

import io.jobfit.contract.SparkKeys;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The allow-listed settings of one run, with the defaults of its version of Spark.
 *
 * @param version such as 3.5.1; empty if the log does not say
 * @param python whether its executors have Python workers
 * @param values those that were set. Where a SQL session changed one, its last value
 * @param sources where each was set, as far as the log shows
 */
public record SparkSettings(
    String version, boolean python, Map<String, String> values, Map<String, Source> sources)
    implements Serializable {
  private static final int MIN_OVERHEAD_MB = 384;
  private static final int RESERVED_HEAP_MB = 300;
  private static final Pattern MAJOR_MINOR = Pattern.compile("(\\d{1,3})\\.(\\d{1,2})");

  /** By version, 305 for 3.5.1. A search asks thousands of times. */
  private static final Map<String, Integer> RELEASES = new ConcurrentHashMap<>();

  /** Where a value came from. */
  public enum Source {
    DEFAULT,
    /**
     * A properties file, the program's code or, in cluster mode, the command line: the log does not
     * tell which.
     */
    UNKNOWN,
    COMMAND_LINE,
    /** An option such as {@code --executor-memory}. */
    OPTION,
    /** The program replaced the value on its command line. */
    CODE,
    /** A SQL session set it, while the application ran. */
    SESSION;

    /** Whether {@code --conf} is known to have no effect. */
    public boolean beatsCommandLine() {
      return this == CODE || this == SESSION;
    }
  }

  public SparkSettings {
    values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    sources = Collections.unmodifiableSortedMap(new TreeMap<>(sources));
  }

  /** The same with these keys set, each in place of its other spellings. */
  public SparkSettings with(Map<String, String> changes) {
    Map<String, String> changed = new TreeMap<>(values);
    changes.forEach(
        (key, value) ->
            changed.put(SparkSetting.withKey(key).map(SparkSetting::key).orElse(key), value));
    return new SparkSettings(version, python, changed, sources);
  }

  /** A log without a version is taken to be of today's Spark. */
  public boolean isBefore(int major, int minor) {
    return RELEASES.computeIfAbsent(version, SparkSettings::release) < major * 100 + minor;
  }

  private static int release(String version) {
    Matcher own = MAJOR_MINOR.matcher(version);
    return own.lookingAt()
        ? Integer.parseInt(own.group(1)) * 100 + Integer.parseInt(own.group(2))
        : Integer.MAX_VALUE;
  }

  public boolean isSet(SparkSetting setting) {
    return keyInUse(setting).isPresent();
  }

  public Source source(SparkSetting setting) {
    return keyInUse(setting)
        .map(key -> sources.getOrDefault(key, Source.UNKNOWN))
        .orElse(Source.DEFAULT);
  }

  /** As it was given; empty if it was not. */
  public String text(SparkSetting setting) {
    return keyInUse(setting).map(values::get).orElse("");
  }

  /** The spelling that this version of Spark reads. */
  public String keyFor(SparkSetting setting) {
    boolean overhead =
        setting == SparkSetting.EXECUTOR_OVERHEAD || setting == SparkSetting.DRIVER_OVERHEAD;
    return setting.keys().get(overhead && isBefore(2, 3) ? 1 : 0);
  }

  /** As this version reads it: Spark 1 takes an overhead in MB, with no unit. */
  public String format(SparkSetting setting, double value) {
    return isBefore(2, 0) && keyFor(setting).startsWith("spark.yarn.")
        ? Long.toString(Math.round(value))
        : setting.unit().format(value);
  }

  private Optional<String> keyInUse(SparkSetting setting) {
    for (String key : setting.keys()) {
      if (values.containsKey(key)) {
        return Optional.of(key);
      }
    }
    return Optional.empty();
  }

  /** The value in effect, in the setting's unit. It is NaN where no default can be known. */
  public double get(SparkSetting setting) {
    return keyInUse(setting)
        .map(key -> number(key, setting.unit()))
        .orElse(OptionalDouble.empty())
        .orElseGet(() -> byDefault(setting));
  }

  public boolean isOn(SparkSetting flag) {
    return get(flag) != 0;
  }

  /** Any kept key's value. */
  public OptionalDouble number(String key, Unit unit) {
    String value = values.get(key);
    return value == null ? OptionalDouble.empty() : unit.parse(value);
  }

  /** One of jobfit's own marks, by its key in {@code Stamps}. */
  public @Nullable String stamp(String key) {
    return values.containsKey(key) ? values.get(key) : values.get(SparkKeys.prefixed(key));
  }

  /** Whether every modelled setting has the same value in both, and the others the same text. */
  public boolean isLike(SparkSettings other) {
    return Arrays.stream(SparkSetting.values())
            .allMatch(setting -> Double.compare(get(setting), other.get(setting)) == 0)
        && context().equals(other.context());
  }

  /**
   * The values that the application was given, without jobfit's own marks and the cluster's limits.
   */
  public Map<String, String> withoutStamps() {
    Map<String, String> own = new TreeMap<>(values);
    own.keySet().removeIf(key -> AllowList.isStamp(key) || key.startsWith("yarn."));
    return own;
  }

  private Map<String, String> context() {
    Map<String, String> context = withoutStamps();
    context.keySet().removeIf(key -> SparkSetting.withKey(key).isPresent());
    return context;
  }

  private double byDefault(SparkSetting setting) {
    return switch (setting) {
      case EXECUTOR_MEMORY, DRIVER_MEMORY -> isBefore(1, 5) ? 512 : setting.byDefault();
      case EXECUTOR_OVERHEAD -> defaultOverheadMb(get(SparkSetting.EXECUTOR_MEMORY));
      case DRIVER_OVERHEAD ->
          overheadMb(
              get(SparkSetting.DRIVER_MEMORY) * get(SparkSetting.DRIVER_OVERHEAD_FACTOR),
              "spark.driver.minMemoryOverhead");
      case MEMORY_FRACTION -> isBefore(2, 0) && !isBefore(1, 6) ? 0.75 : setting.byDefault();
      case INITIAL_EXECUTORS -> get(SparkSetting.MIN_EXECUTORS);
      case ADAPTIVE -> isBefore(3, 2) ? 0 : 1;
      default -> setting.byDefault();
    };
  }

  private double defaultOverheadMb(double heapMb) {
    return overheadMb(
        heapMb * get(SparkSetting.EXECUTOR_OVERHEAD_FACTOR), "spark.executor.minMemoryOverhead");
  }

  private double overheadMb(double shareMb, String leastKey) {
    return Math.max(Math.floor(shareMb), number(leastKey, Unit.MB).orElse(MIN_OVERHEAD_MB));
  }

  /** Heap, overhead, off-heap and PySpark memory, before the scheduler rounds it up. */
  public int executorContainerMb() {
    return (int)
        (get(SparkSetting.EXECUTOR_MEMORY)
            + get(SparkSetting.EXECUTOR_OVERHEAD)
            // Before Spark 3 the overhead had to hold it.
            + (isBefore(3, 0) ? 0 : offHeapMb())
            + (python ? get(SparkSetting.PYSPARK_MEMORY) : 0));
  }

  public int driverContainerMb() {
    return (int) (get(SparkSetting.DRIVER_MEMORY) + get(SparkSetting.DRIVER_OVERHEAD));
  }

  /** The container of YARN's application master, where the driver runs outside the cluster. */
  public int yarnMasterContainerMb() {
    double heap = number("spark.yarn.am.memory", Unit.MB).orElse(512);
    return (int)
        (heap
            + number("spark.yarn.am.memoryOverhead", Unit.MB)
                .orElse(Math.max(MIN_OVERHEAD_MB, heap / 10)));
  }

  public double offHeapMb() {
    return isOn(SparkSetting.OFF_HEAP_ENABLED)
        ? Math.floor(get(SparkSetting.OFF_HEAP_SIZE) / (1 << 20))
        : 0;
  }

  /** The part of an executor's heap that its running tasks and the cache share. */
  public double managedHeapMb() {
    return Math.max(0, get(SparkSetting.EXECUTOR_MEMORY) - RESERVED_HEAP_MB)
        * get(SparkSetting.MEMORY_FRACTION);
  }
}
