package io.jobfit.contract;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The keys that the tuner may set, each with the values that its engine can run with. */
public final class TunableKeys {
  private static final Map<String, Predicate<String>> VALUES = new HashMap<>();

  static {
    whole(1, 2047, "mapreduce.task.io.sort.mb");
    whole(2, 1e6, "mapreduce.task.io.sort.factor");
    whole(0, 1e9, "mapreduce.map.combine.minspills");
    whole(1, 1e6, "mapreduce.job.reduces");
    whole(1, 1e4, "mapreduce.reduce.shuffle.parallelcopies");
    whole(
        1 << 10,
        1e15,
        "mapreduce.input.fileinputformat.split.minsize",
        "mapreduce.input.fileinputformat.split.maxsize",
        "pig.maxCombinedSplitSize");
    share(
        0.01,
        "mapreduce.map.sort.spill.percent",
        "mapreduce.reduce.shuffle.input.buffer.percent",
        "mapreduce.reduce.shuffle.merge.percent");
    share(
        0, "mapreduce.job.reduce.slowstart.completedmaps", "mapreduce.reduce.input.buffer.percent");
    allow(
        value -> value.matches("true|false"),
        "mapreduce.map.output.compress",
        "mapreduce.output.fileoutputformat.compress");
    // A combiner is only ever taken away.
    allow(String::isEmpty, "mapreduce.job.combine.class", "mapred.combiner.class");
    for (String side : Arrays.asList("mapreduce.map.", "mapreduce.reduce.")) {
      whole(64, 1e7, side + "memory.mb", side + "resource.memory-mb", side + "resource.memory");
      allow(value -> value.matches("-Xmx[1-9]\\d{1,6}m"), side + "java.opts");
    }
    whole(
        1,
        1e6,
        "spark.executor.instances",
        "spark.cores.max",
        "spark.dynamicAllocation.maxExecutors",
        "spark.sql.shuffle.partitions",
        "spark.default.parallelism");
    whole(
        0, 1e6, "spark.dynamicAllocation.minExecutors", "spark.dynamicAllocation.initialExecutors");
    whole(1, 1e3, "spark.executor.cores");
    megabytes(450, "spark.executor.memory", "spark.driver.memory");
    megabytes(
        1,
        "spark.executor.memoryOverhead",
        "spark.yarn.executor.memoryOverhead",
        "spark.executor.pyspark.memory",
        "spark.driver.memoryOverhead",
        "spark.yarn.driver.memoryOverhead",
        "spark.sql.files.maxPartitionBytes",
        "spark.sql.adaptive.advisoryPartitionSizeInBytes");
  }

  private TunableKeys() {}

  public static boolean allows(String key, String value) {
    return VALUES.getOrDefault(key, any -> false).test(value);
  }

  private static void whole(double least, double most, String... keys) {
    allow(value -> value.matches("\\d{1,16}") && within(value, least, most), keys);
  }

  private static void megabytes(double least, String... keys) {
    allow(
        value ->
            value.matches("[1-9]\\d{0,3}g")
                || (value.matches("\\d{1,7}m?") && within(value.replace("m", ""), least, 1e7)),
        keys);
  }

  private static void share(double least, String... keys) {
    allow(value -> value.matches("[01](\\.\\d{1,6})?") && within(value, least, 1), keys);
  }

  private static boolean within(String number, double least, double most) {
    double value = Double.parseDouble(number);
    return value >= least && value <= most;
  }

  private static void allow(Predicate<String> values, String... keys) {
    for (String key : keys) {
      VALUES.put(key, values);
    }
  }
}
