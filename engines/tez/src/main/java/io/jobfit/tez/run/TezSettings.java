package io.jobfit.tez.run;

import static io.jobfit.tez.run.TezSetting.BYTES_PER_REDUCER;
import static io.jobfit.tez.run.TezSetting.CONTAINER_MB;
import static io.jobfit.tez.run.TezSetting.JAVA_OPTIONS;
import static io.jobfit.tez.run.TezSetting.MAX_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.MAX_REDUCERS;
import static io.jobfit.tez.run.TezSetting.MIN_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.REUSE;
import static io.jobfit.tez.run.TezSetting.SORT_MB;

import io.jobfit.contract.Stamps;
import io.jobfit.contract.UserText;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.Submission;
import io.jobfit.dag.model.Allocation;
import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.ExecutorShape;
import io.jobfit.dag.model.Hardware;
import io.jobfit.dag.model.PartitionSettings;
import io.jobfit.dag.model.TaskSizes;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a real or hypothetical DAG is set: the allowed keys of its configuration, and no others. */
public record TezSettings(Map<String, String> values) implements Submission, Serializable {
  public static final TezSettings NONE = new TezSettings(Map.of());

  /** With this on, a DAG's plan shows its query's own settings. */
  public static final String SHOW_SETTINGS = "tez.runtime.convert.user-payload.to.history-text";

  private static final long MB = 1 << 20;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,8}(\\.\\d+)?");
  private static final String MAP_MB = "mapreduce.map.memory.mb";
  private static final String MAP_OPTIONS = "mapreduce.map.java.opts";
  private static final String ADMIN_OPTIONS = "mapreduce.admin.map.child.java.opts";
  private static final String CHILD_OPTIONS = "mapred.child.java.opts";
  private static final String LAUNCH_OPTIONS = "tez.task.launch.cmd-opts";
  private static final String HEAP_SHARE = "tez.container.max.java.heap.fraction";
  private static final String HIVE_HEAP_SHARE = "hive." + HEAP_SHARE;
  private static final String CORES = "hive.tez.cpu.vcores";
  private static final String REDUCERS = "mapreduce.job.reduces";
  private static final String AUTO_REDUCERS = "hive.tez.auto.reducer.parallelism";
  private static final String MASTER_MB = "tez.am.resource.memory.mb";
  private static final String LEAST_IDLE_MS = "tez.am.container.idle.release-timeout-min.millis";
  private static final String MOST_IDLE_MS = "tez.am.container.idle.release-timeout-max.millis";
  private static final String HELD = "tez.am.session.min.held-containers";
  private static final String LAZY_BUFFER = "tez.runtime.pipelined.sorter.lazy-allocate.memory";
  private static final String LEAST_GRANT = "yarn.scheduler.minimum-allocation-mb";
  private static final String MOST_GRANT = "yarn.scheduler.maximum-allocation-mb";
  private static final String MODE = "hive.execution.mode";
  private static final String LLAP_MODE = "hive.llap.execution.mode";
  private static final String QUEUE = "tez.queue.name";
  private static final List<String> STAMPS =
      List.of(Stamps.RECOMMENDATION, Stamps.PURPOSE, Stamps.NODE_TYPE);

  /** The allow-list. */
  public static final List<String> KEYS =
      Stream.of(
              Stream.of(TezSetting.values()).map(TezSetting::key),
              STAMPS.stream(),
              Stream.of(
                  MAP_MB,
                  MAP_OPTIONS,
                  ADMIN_OPTIONS,
                  CHILD_OPTIONS,
                  LAUNCH_OPTIONS,
                  HEAP_SHARE,
                  HIVE_HEAP_SHARE,
                  CORES,
                  REDUCERS,
                  MASTER_MB,
                  LEAST_IDLE_MS,
                  MOST_IDLE_MS,
                  HELD,
                  LAZY_BUFFER,
                  LEAST_GRANT,
                  MOST_GRANT,
                  MODE,
                  LLAP_MODE,
                  QUEUE,
                  AUTO_REDUCERS,
                  "tez.runtime.shuffle.parallel.copies"))
          .flatMap(keys -> keys)
          .toList();

  /** Tez shares this much of the heap among a task's buffers, and shrinks them to fit. */
  public static final double BUFFERS_SHARE = 0.7;

  /** What a sorted input asks for. */
  private static final double SHUFFLE_SHARE = 0.9;

  public TezSettings {
    values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  /** What may be stored of a configuration. */
  public static TezSettings kept(Function<String, @Nullable String> conf) {
    Map<String, String> values = new HashMap<>();
    for (String key : KEYS) {
      String value = conf.apply(key);
      if (value != null) {
        values.put(
            key,
            key.endsWith("opts") ? JvmOptions.kept(value.strip()) : UserText.mask(value.strip()));
      }
    }
    return new TezSettings(values);
  }

  /** A session's settings, with those of one of its queries that can take effect. */
  public TezSettings withThoseOfQuery(TezSettings query) {
    return new TezSettings(withoutStamps())
        .with(
            new Overrides(query.values)
                .without(key -> TezSetting.needsNewSession(key) || key.startsWith("yarn.")));
  }

  public Map<String, String> withoutStamps() {
    return new Overrides(values).without(STAMPS::contains).byKey();
  }

  @Override
  public TezSettings with(Overrides others) {
    return new TezSettings(new Overrides(values).with(others).byKey());
  }

  @Override
  public String text(String key) {
    return values.getOrDefault(key, "");
  }

  /** The value in effect. */
  public String text(TezSetting setting) {
    String given = text(setting.key());
    return setting.accepts(given) ? given : setting.byDefault();
  }

  @Override
  public boolean has(String key, String value) {
    return TezSetting.withKey(key)
        .map(this::text)
        .orElse(text(key))
        .equalsIgnoreCase(value.strip());
  }

  public long get(TezSetting setting) {
    return Long.parseLong(text(setting));
  }

  /** The default stands for whatever is not a number above 0. */
  private double positive(String key, double byDefault) {
    String text = text(key);
    double value = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : 0;
    return value > 0 ? value : byDefault;
  }

  /** The values that size its containers. */
  public Overrides containerValues() {
    return Overrides.NONE
        .with(CONTAINER_MB.key(), text(CONTAINER_MB.key()))
        .with(JAVA_OPTIONS.key(), text(JAVA_OPTIONS.key()));
  }

  @Override
  public int containerMb() {
    return (int) (get(CONTAINER_MB) > 0 ? get(CONTAINER_MB) : Math.ceil(positive(MAP_MB, 1024)));
  }

  @Override
  public int grantedMb() {
    return granted(containerMb());
  }

  public int granted(double mb) {
    double step = Math.ceil(positive(LEAST_GRANT, 1024));
    return (int) (Math.ceil(mb / step) * step);
  }

  /** The largest container that the scheduler grants. */
  public int largestMb() {
    return (int) positive(MOST_GRANT, Integer.MAX_VALUE);
  }

  @Override
  public int cores() {
    return (int) Math.ceil(positive(CORES, 1));
  }

  @Override
  public int masterMb() {
    return (int) positive(MASTER_MB, 1024);
  }

  /** Those that Hive gives its tasks. */
  private JvmOptions hiveOptions() {
    return new JvmOptions(
        get(CONTAINER_MB) > 0
            ? text(JAVA_OPTIONS)
            : (text(ADMIN_OPTIONS) + " " + values.getOrDefault(MAP_OPTIONS, text(CHILD_OPTIONS)))
                .strip());
  }

  /** Those after Tez's own. */
  public JvmOptions options() {
    return new JvmOptions(text(LAUNCH_OPTIONS) + " " + hiveOptions().text());
  }

  public double heapMb() {
    double flag = options().maxHeapMb();
    return flag > 0 ? flag : containerMb() * positive(HEAP_SHARE, positive(HIVE_HEAP_SHARE, 0.8));
  }

  /** Whether {@link #sizedTo} loses none of its options. */
  public boolean canResize() {
    return hiveOptions().rewritable()
        && new JvmOptions(text(JAVA_OPTIONS)).rewritable()
        && !options().hidesHeap();
  }

  /** The changes that give it such a container, with a heap of the usual share. */
  public Overrides sizedTo(int mb) {
    JvmOptions own = hiveOptions();
    // Tez sizes the heap itself unless a flag does.
    boolean flagged = options().maxHeapMb() > 0 || options().text().contains("-Xms");
    String text = flagged ? own.withMaxHeapMb(mb * 4L / 5).text() : own.text();
    Overrides size = Overrides.NONE.with(CONTAINER_MB.key(), Integer.toString(mb));
    return text.equals(text(JAVA_OPTIONS)) ? size : size.with(JAVA_OPTIONS.key(), text);
  }

  /** What a task's sort buffer gets beside so many shuffled inputs. */
  public long sortBufferBytes(int shuffles) {
    double asked = (double) get(SORT_MB);
    return (long)
        (MB
            * Math.min(
                asked,
                BUFFERS_SHARE * heapMb() * asked / (asked + shuffles * SHUFFLE_SHARE * heapMb())));
  }

  public boolean allocatesSortBufferAtOnce() {
    return !has(LAZY_BUFFER, "true");
  }

  public boolean reuses() {
    return Boolean.parseBoolean(text(REUSE));
  }

  /** How long a reused container is kept without a task, on average. */
  public long idleMs() {
    return Math.round((positive(LEAST_IDLE_MS, 5000) + positive(MOST_IDLE_MS, 10_000)) / 2);
  }

  /** So many are kept however long they idle. */
  public int heldContainers() {
    return (int) positive(HELD, 0);
  }

  public int forcedReducers() {
    return (int) positive(REDUCERS, -1);
  }

  /** Whether Tez may lower the reducer counts that Hive estimates. */
  public boolean adjustsReducers() {
    return has(AUTO_REDUCERS, "true");
  }

  public boolean isLlap() {
    return has(MODE, "llap") && !has(LLAP_MODE, "none") && !text(LLAP_MODE).isEmpty();
  }

  public String queue() {
    return text(QUEUE).isEmpty() ? "default" : text(QUEUE);
  }

  public @Nullable String stamp(String key) {
    return text(key).isEmpty() ? null : text(key);
  }

  /** Tez asks for a container for each task that waits, at once. */
  @Override
  public DagSettings forModel() {

    return new DagSettings(
        new Allocation(0, 0, Integer.MAX_VALUE, 0, (double) idleMs(), 1),
        new ExecutorShape(1, heapMb() * MB, (double) sortBufferBytes(0), 0, 0),
        new PartitionSettings(
            new TaskSizes(
                (double) get(MIN_GROUP_BYTES),
                (double) get(MAX_GROUP_BYTES),
                (double) get(BYTES_PER_REDUCER),
                (int) get(MAX_REDUCERS))),
        reuses(),
        Hardware.SAME);
  }
}
