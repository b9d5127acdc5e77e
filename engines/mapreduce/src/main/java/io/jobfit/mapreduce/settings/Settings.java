package io.jobfit.mapreduce.settings;

import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value for every modelled setting. */
@SuppressWarnings("EnumOrdinal") // The search reads these millions of times.
public final class Settings {
  private static final double DEFAULT_CONTAINER_MB = 1024;
  private static final double HADOOP_1_HEAP_MB = 200;
  private static final CodecType[] CODECS = CodecType.values();

  private static final Settings ON_YARN =
      new Settings(Arrays.stream(Setting.values()).mapToDouble(s -> s.defaultValue).toArray());
  private static final Settings ON_HADOOP_1 =
      ON_YARN
          .with(Setting.MAP_HEAP_MB, HADOOP_1_HEAP_MB)
          .with(Setting.REDUCE_HEAP_MB, HADOOP_1_HEAP_MB);

  private final double[] values;

  private Settings(double[] values) {
    this.values = values;
  }

  public static Settings defaults(Generation generation) {
    return generation == Generation.YARN ? ON_YARN : ON_HADOOP_1;
  }

  /** What a job ran with. A value that cannot be read counts as the default. */
  public static Settings of(JobConf conf, Generation generation) {
    Settings settings = defaults(generation).with(Changes.readable(conf, generation));
    for (TaskType side : TaskType.values()) {
      settings = settings.withHeapAtLaunch(conf, side);
    }
    return settings;
  }

  /**
   * Hadoop 3 derives a missing {@code -Xmx} from {@code memory.mb}, even if another key sets the
   * container.
   */
  private Settings withHeapAtLaunch(JobConf conf, TaskType side) {
    JvmOptions options = TaskJvmOptions.atLaunch(conf, side);
    if (!conf.isHadoop3() || options.text().contains("-Xmx")) {
      double heapMb = options.maxHeapMb();
      return heapMb > 0 ? with(side.heap(), heapMb) : this;
    }
    String plainKey = side.container().key(Generation.YARN);
    String key = Changes.keyIn(conf, side.container(), Generation.YARN);
    Settings derived = with(side.heap(), -1);
    return key == null || key.equals(plainKey)
        ? derived
        : with(side.heap(), derived.with(side.container(), conf.number(-1, plainKey)).heapMb(side));
  }

  public double get(Setting setting) {
    return values[setting.ordinal()];
  }

  public boolean on(Setting setting) {
    return get(setting) != 0;
  }

  public CodecType codec() {
    return CODECS[(int) get(Setting.MAP_OUTPUT_CODEC)];
  }

  /** The container that a task asks for, before the scheduler rounds it up. */
  public double containerMb(TaskType side) {
    double container = get(side.container());
    double heap = get(side.heap());
    if (container > 0) {
      return container;
    }
    return heap > 0
        ? Math.ceil((float) heap / (float) get(Setting.HEAP_RATIO))
        : DEFAULT_CONTAINER_MB;
  }

  /** Hadoop multiplies in single precision, which can tip the rounding. */
  public double heapMb(TaskType side) {
    double heap = get(side.heap());
    return heap > 0 ? heap : Math.ceil((float) containerMb(side) * (float) get(Setting.HEAP_RATIO));
  }

  /** Whether these tasks get a smaller heap or container than before. */
  public boolean hasLessMemoryThan(Settings before, TaskType side) {
    return heapMb(side) < before.heapMb(side) || containerMb(side) < before.containerMb(side);
  }

  public Settings with(Setting setting, double value) {
    double[] changed = values.clone();
    changed[setting.ordinal()] = value;
    return new Settings(changed);
  }

  public Settings with(Changes changes) {
    return new Settings(changes.over(values));
  }

  /** Whether a job is set alike in both, whatever its input. */
  public boolean setAlike(Settings other) {
    return with(Setting.INPUT_FILES, 0).equals(other.with(Setting.INPUT_FILES, 0));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
