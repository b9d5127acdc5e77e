package io.jobfit.mapreduce.settings;

import io.jobfit.core.BadInputException;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Each modelled setting: its type, default, range, and keys with today's spelling first. */
public enum Setting implements TunableSetting {
  SORT_MB(ValueType.WHOLE, 100, 1, 2047, "mapreduce.task.io.sort.mb", "io.sort.mb"),
  /** Hadoop 1 only. */
  RECORD_PERCENT(ValueType.FRACTION, 0.05, 0.01, 0.99, "io.sort.record.percent"),
  SPILL_PERCENT(
      ValueType.FRACTION,
      0.8,
      0.01,
      1,
      "mapreduce.map.sort.spill.percent",
      "io.sort.spill.percent"),
  SORT_FACTOR(ValueType.WHOLE, 10, 2, 1e6, "mapreduce.task.io.sort.factor", "io.sort.factor"),
  COMBINER(
      ValueType.CLASS,
      0,
      0,
      1,
      "mapreduce.job.combine.class",
      "mapreduce.combine.class",
      "mapred.combiner.class"),
  MIN_SPILLS_FOR_COMBINE(
      ValueType.WHOLE, 3, 0, 1e9, "mapreduce.map.combine.minspills", "min.num.spills.for.combine"),
  COMPRESS_MAP_OUTPUT(
      ValueType.FLAG, 0, 0, 1, "mapreduce.map.output.compress", "mapred.compress.map.output"),
  MAP_OUTPUT_CODEC(
      ValueType.CODEC,
      0,
      0,
      99,
      "mapreduce.map.output.compress.codec",
      "mapred.map.output.compression.codec"),
  /** For a Hive or Pig stage, -1 lets the engine estimate the count. */
  REDUCES(ValueType.WHOLE, 1, -1, 1e6, "mapreduce.job.reduces", "mapred.reduce.tasks"),
  SLOWSTART(
      ValueType.FRACTION,
      0.05,
      0,
      1,
      "mapreduce.job.reduce.slowstart.completedmaps",
      "mapred.reduce.slowstart.completed.maps"),
  SHUFFLE_BUFFER_PERCENT(
      ValueType.FRACTION,
      0.7,
      0,
      1,
      "mapreduce.reduce.shuffle.input.buffer.percent",
      "mapred.job.shuffle.input.buffer.percent"),
  SHUFFLE_MERGE_PERCENT(
      ValueType.FRACTION,
      0.66,
      0,
      1,
      "mapreduce.reduce.shuffle.merge.percent",
      "mapred.job.shuffle.merge.percent"),
  SHUFFLE_LIMIT_PERCENT(
      ValueType.FRACTION, 0.25, 0, 1, "mapreduce.reduce.shuffle.memory.limit.percent"),
  /** Hadoop 2 and 3 ignore it. */
  INMEM_MERGE_THRESHOLD(
      ValueType.WHOLE,
      1000,
      -1,
      1e9,
      "mapreduce.reduce.merge.inmem.threshold",
      "mapred.inmem.merge.threshold"),
  REDUCE_BUFFER_PERCENT(
      ValueType.FRACTION,
      0,
      0,
      1,
      "mapreduce.reduce.input.buffer.percent",
      "mapred.job.reduce.input.buffer.percent"),
  COMPRESS_OUTPUT(
      ValueType.FLAG,
      0,
      0,
      1,
      "mapreduce.output.fileoutputformat.compress",
      "mapred.output.compress"),
  PARALLEL_COPIES(
      ValueType.WHOLE,
      5,
      1,
      1e4,
      "mapreduce.reduce.shuffle.parallelcopies",
      "mapred.reduce.parallel.copies"),
  /** -1 derives the container from the heap. The later keys override the first. */
  MAP_MEMORY_MB(
      ValueType.CONTAINER,
      -1,
      -1,
      1e7,
      "mapreduce.map.memory.mb",
      "mapreduce.map.resource.memory-mb",
      "mapreduce.map.resource.memory"),
  REDUCE_MEMORY_MB(
      ValueType.CONTAINER,
      -1,
      -1,
      1e7,
      "mapreduce.reduce.memory.mb",
      "mapreduce.reduce.resource.memory-mb",
      "mapreduce.reduce.resource.memory"),
  /** The {@code -Xmx} of the JVM options; -1 derives the heap from the container. */
  MAP_HEAP_MB(
      ValueType.HEAP,
      -1,
      -1,
      1e7,
      "mapreduce.map.java.opts",
      "mapred.map.child.java.opts",
      TaskJvmOptions.SHARED_KEY),
  REDUCE_HEAP_MB(
      ValueType.HEAP,
      -1,
      -1,
      1e7,
      "mapreduce.reduce.java.opts",
      "mapred.reduce.child.java.opts",
      TaskJvmOptions.SHARED_KEY),
  PROFILE(ValueType.FLAG, 0, 0, 1, "mapreduce.task.profile", "mapred.task.profile"),
  HEAP_RATIO(ValueType.FRACTION, 0.8, 0.01, 1, "mapreduce.job.heap.memory-mb.ratio"),
  SPLIT_MIN_BYTES(
      ValueType.WHOLE,
      0,
      0,
      Long.MAX_VALUE,
      "mapreduce.input.fileinputformat.split.minsize",
      "mapred.min.split.size"),
  /** 0 sets no limit. */
  SPLIT_MAX_BYTES(
      ValueType.WHOLE,
      0,
      0,
      Long.MAX_VALUE,
      "mapreduce.input.fileinputformat.split.maxsize",
      "mapred.max.split.size"),
  /** Hadoop sets it at submission. It describes the input and is never advised. 0 is unknown. */
  INPUT_FILES(
      ValueType.WHOLE,
      0,
      0,
      1e9,
      "mapreduce.input.fileinputformat.numinputfiles",
      "mapreduce.input.num.files"),
  /** 0 means the block size. */
  PIG_SPLIT_BYTES(ValueType.WHOLE, 0, 0, Long.MAX_VALUE, "pig.maxCombinedSplitSize"),
  HIVE_BYTES_PER_REDUCER(
      ValueType.WHOLE, 256e6, 1, Long.MAX_VALUE, "hive.exec.reducers.bytes.per.reducer"),
  PIG_BYTES_PER_REDUCER(
      ValueType.WHOLE, 1e9, 1, Long.MAX_VALUE, "pig.exec.reducers.bytes.per.reducer"),
  /** A hint, which only the old API's file formats follow. It is never advised. 0 is none. */
  WISHED_MAPS(ValueType.WHOLE, 2, -1, 1e9, "mapreduce.job.maps", "mapred.map.tasks");

  /** How a value is written. Every value is kept as a number. */
  enum ValueType {
    WHOLE,
    FRACTION,
    FLAG,
    /** A class's name; 1 when there is one. */
    CLASS,
    CODEC,
    /** Whole MB, which YARN's resource keys may give in other units. */
    CONTAINER,
    /** JVM options, of which the heap in MB is kept. */
    HEAP
  }

  final ValueType type;
  final double defaultValue;
  final double least;
  final double most;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> keys;

  Setting(ValueType type, double defaultValue, double least, double most, String... keys) {
    this.type = type;
    this.defaultValue = defaultValue;
    this.least = least;
    this.most = most;
    this.keys = List.of(keys);
  }

  @Override
  public List<String> keys() {
    return keys;
  }

  /** {@code mapreduce.job.maps} is two letters from the real key {@code mapreduce.job.tags}. */
  @Override
  public boolean isSuggestedForTypos() {
    return this != WISHED_MAPS;
  }

  @Override
  public Optional<TunableSetting> steers() {
    return this == HIVE_BYTES_PER_REDUCER || this == PIG_BYTES_PER_REDUCER
        ? Optional.of(REDUCES)
        : Optional.empty();
  }

  @Override
  public void check(String key, String value) {
    if (Changes.NONE.withTyped(this, key, value).get(this) < 0 && type == ValueType.HEAP) {
      throw new BadInputException(
          "%s needs a heap, such as -Xmx800m, not \"%s\".".formatted(key, value));
    }
  }

  /** The key as this generation of Hadoop spells it. */
  public String key(Generation generation) {
    boolean renamed = keys.size() > 1 && type != ValueType.CONTAINER;
    return keys.get(generation == Generation.HADOOP_1 && renamed ? 1 : 0);
  }

  /** The settings that a key sets: none, one, or both heaps. */
  public static List<Setting> setBy(String key) {
    return Arrays.stream(values()).filter(setting -> setting.keys.contains(key)).toList();
  }

  /** What a typo may have meant. */
  public static List<String> likelyKeys() {
    return Arrays.stream(values())
        .filter(Setting::isSuggestedForTypos)
        .flatMap(setting -> setting.keys.stream())
        .distinct()
        .toList();
  }

  /** Why Hadoop would reject the value, if it would. */
  Optional<String> objection(double value) {
    if ((type == ValueType.WHOLE || type == ValueType.CONTAINER) && value != Math.rint(value)) {
      return Optional.of("must be a whole number");
    }
    if (value < least || value > most) {
      String from = Quantity.plain(least);
      String to = Quantity.plain(most);
      return Optional.of(
          most > 1e9 ? "must be at least " + from : "must be from " + from + " to " + to);
    }
    return Optional.empty();
  }
}
