package io.jobfit.spark.run;

import static io.jobfit.spark.settings.SparkSetting.ADAPTIVE;
import static io.jobfit.spark.settings.SparkSetting.ADVISORY_PARTITION_SIZE;
import static io.jobfit.spark.settings.SparkSetting.DEFAULT_PARALLELISM;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DYNAMIC_ALLOCATION;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_IDLE_TIMEOUT;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;
import static io.jobfit.spark.settings.SparkSetting.STORAGE_FRACTION;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.Medians;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.Submission;
import io.jobfit.dag.model.Allocation;
import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.ExecutorShape;
import io.jobfit.dag.model.ExecutorSupply;
import io.jobfit.dag.model.PartitionSettings;
import io.jobfit.dag.run.Executor;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * How a real or hypothetical application is submitted. Its executors and cores stand beside its
 * settings, since only some masters take them from there.
 *
 * @param executors how many it gets, unless allocation is dynamic
 * @param cores of each executor
 * @param scansFileSource whether Spark SQL makes its splits, and not a Hadoop input format
 */
public record SparkSubmission(
    SparkSettings settings,
    Master master,
    boolean clusterMode,
    int executors,
    int cores,
    boolean scansFileSource)
    implements Submission {
  private static final String BACKLOG = "spark.dynamicAllocation.schedulerBacklogTimeout";
  private static final String RATIO = "spark.dynamicAllocation.executorAllocationRatio";
  private static final String COALESCE = "spark.sql.adaptive.coalescePartitions.enabled";
  private static final String INITIAL_PARTITIONS =
      "spark.sql.adaptive.coalescePartitions.initialPartitionNum";
  private static final String PARALLELISM_FIRST =
      "spark.sql.adaptive.coalescePartitions.parallelismFirst";
  private static final String OLD_STORAGE_FRACTION = "spark.storage.memoryFraction";
  private static final String OLD_SHUFFLE_FRACTION = "spark.shuffle.memoryFraction";

  /** The keys that the model reads and that are no {@code SparkSetting}, with their units. */
  public static final Map<String, Unit> OTHER_KEYS =
      Map.of(
          BACKLOG, Unit.SECONDS,
          RATIO, Unit.FRACTION,
          COALESCE, Unit.FLAG,
          INITIAL_PARTITIONS, Unit.COUNT,
          PARALLELISM_FIRST, Unit.FLAG,
          OLD_STORAGE_FRACTION, Unit.FRACTION,
          OLD_SHUFFLE_FRACTION, Unit.FRACTION);

  public static final Set<String> KEYS_BEFORE_1_6 =
      Set.of(OLD_STORAGE_FRACTION, OLD_SHUFFLE_FRACTION);

  private static final double MB = 1 << 20;
  private static final double HADOOP_SPLIT_BYTES = 128 * MB;

  /** The heap without one survivor space, as the JVM reports it. */
  private static final double USABLE_HEAP_SHARE = 0.96;

  static SparkSubmission of(SparkRun run) {
    double slots = Medians.of(run.dag().executors(), Executor::slots);
    return new SparkSubmission(
        run.settings(),
        run.master(),
        run.has(Trait.CLUSTER_MODE),
        Math.max(1, ExecutorSupply.peak(run.dag().executors())),
        (int) (Math.max(1, Math.round(slots)) * run.settings().get(TASK_CPUS)),
        run.has(Trait.FILE_SOURCE_SCAN));
  }

  @Override
  public SparkSubmission with(Overrides values) {
    SparkSettings changed = settings.with(values.byKey());
    boolean otherCores = values.has(EXECUTOR_CORES.key());
    int each = otherCores ? (int) changed.get(EXECUTOR_CORES) : cores;
    int count = executors;
    if (values.has(EXECUTORS.key())) {
      count = (int) changed.get(EXECUTORS);
    } else if (master.takesTotalCores()
        && changed.isSet(TOTAL_CORES)
        && (otherCores || values.has(TOTAL_CORES.key()))) {
      count = (int) (changed.get(TOTAL_CORES) / each);
    }
    return new SparkSubmission(changed, master, clusterMode, count, each, scansFileSource);
  }

  @Override
  public String text(String key) {
    return SparkSetting.withKey(key).map(settings::text).orElse("");
  }

  @Override
  public boolean has(String key, String value) {
    return SparkSetting.withKey(key)
        .filter(setting -> setting.unit().parse(value).orElse(Double.NaN) == settings.get(setting))
        .isPresent();
  }

  /** Whether the driver is its one executor. */
  public boolean isLocal() {
    return master == Master.LOCAL;
  }

  public boolean isDynamic() {
    return !isLocal() && settings.isOn(DYNAMIC_ALLOCATION);
  }

  public int slots() {
    return Math.max(1, (int) (cores / settings.get(TASK_CPUS)));
  }

  public double heapMb() {
    return settings.get(isLocal() ? DRIVER_MEMORY : EXECUTOR_MEMORY);
  }

  @Override
  public int containerMb() {
    return Math.max(1, isLocal() ? settings.driverContainerMb() : settings.executorContainerMb());
  }

  @Override
  public int grantedMb() {
    return granted(containerMb());
  }

  /** YARN rounds a request up to a multiple of its minimum. */
  public int granted(double mb) {
    double step =
        master == Master.YARN
            ? Math.max(
                1, settings.number("yarn.scheduler.minimum-allocation-mb", Unit.COUNT).orElse(1))
            : 1;
    return (int) (Math.ceil(mb / step) * step);
  }

  /** The driver's container, or that of YARN's master, or none. */
  @Override
  public int masterMb() {
    return isLocal()
        ? 0
        : clusterMode
            ? settings.driverContainerMb()
            : master == Master.YARN ? settings.yarnMasterContainerMb() : 0;
  }

  /** One of the scheduler's limits, as the client's files have it. */
  public OptionalDouble yarnLimit(String name) {
    return master == Master.YARN
        ? settings.number("yarn.scheduler.maximum-allocation-" + name, Unit.COUNT)
        : OptionalDouble.empty();
  }

  @Override
  public DagSettings forModel() {
    return new DagSettings(allocation(), executor(), partitions());
  }

  private Allocation allocation() {
    if (!isDynamic()) {
      return Allocation.fixed(Math.max(1, executors));
    }
    int max = (int) Math.max(1, settings.get(MAX_EXECUTORS));
    int min = (int) Math.min(max, settings.get(MIN_EXECUTORS));
    double asked =
        Math.max(
            settings.get(INITIAL_EXECUTORS),
            settings.isSet(EXECUTORS) ? settings.get(EXECUTORS) : 0);
    return new Allocation(
        min,
        (int) Math.max(min, Math.min(max, asked)),
        max,
        1000 * other(BACKLOG, 1),
        1000 * settings.get(EXECUTOR_IDLE_TIMEOUT),
        Math.max(0.001, other(RATIO, 1)));
  }

  private ExecutorShape executor() {
    double heap = Math.max(1, heapMb()) * MB;
    if (settings.isBefore(1, 6)) {
      // Two regions of fixed size, each with a margin of safety.
      return new ExecutorShape(
          slots(),
          heap,
          heap * USABLE_HEAP_SHARE * other(OLD_SHUFFLE_FRACTION, 0.2) * 0.8,
          heap * USABLE_HEAP_SHARE * other(OLD_STORAGE_FRACTION, 0.6) * 0.9,
          0);
    }
    double managedMb =
        settings.with(Map.of(EXECUTOR_MEMORY.key(), Unit.MB.format(heapMb()))).managedHeapMb();
    return new ExecutorShape(
        slots(),
        heap,
        (managedMb + settings.offHeapMb()) * MB,
        managedMb * MB,
        managedMb * MB * settings.get(STORAGE_FRACTION));
  }

  private PartitionSettings partitions() {
    boolean merges = settings.isOn(ADAPTIVE) && other(COALESCE, 1) != 0;
    double shuffle = settings.get(SHUFFLE_PARTITIONS);
    // On a cluster it is at least two.
    boolean oneCore = !isLocal() && !isDynamic() && executors * cores == 1;
    double parallelism =
        oneCore && !settings.isSet(DEFAULT_PARALLELISM) ? 2 : settings.get(DEFAULT_PARALLELISM);
    return new PartitionSettings(
        (int) Math.max(1, merges ? other(INITIAL_PARTITIONS, shuffle) : shuffle),
        merges ? Double.valueOf(settings.get(ADVISORY_PARTITION_SIZE)) : null,
        other(PARALLELISM_FIRST, 1) != 0,
        scansFileSource ? Math.max(1, settings.get(FILE_SPLIT_SIZE)) : HADOOP_SPLIT_BYTES,
        scansFileSource,
        parallelism >= 1 ? Integer.valueOf((int) parallelism) : null);
  }

  private double other(String key, double byDefault) {
    return settings.number(key, OTHER_KEYS.getOrDefault(key, Unit.COUNT)).orElse(byDefault);
  }
}
