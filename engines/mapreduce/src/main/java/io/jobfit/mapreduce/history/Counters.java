package io.jobfit.mapreduce.history;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The counters of one event, with Hadoop's own under the names that Hadoop 3 gives them. */
final class Counters {
  private record Count(String group, boolean hadoops, String name, long value) {}

  private static final Set<String> OLD_GROUPS =
      Set.of(
          "FileSystemCounters",
          "FileInputFormatCounters",
          "FileOutputFormatCounters",
          "Shuffle Errors",
          "File Systems",
          "Job Counters",
          "Map-Reduce Framework");

  private static final Map<String, String> RENAMED =
      Map.ofEntries(
          Map.entry("HDFS_READ", "HDFS_BYTES_READ"),
          Map.entry("HDFS_WRITE", "HDFS_BYTES_WRITTEN"),
          Map.entry("S3_READ", "S3_BYTES_READ"),
          Map.entry("S3_WRITE", "S3_BYTES_WRITTEN"),
          Map.entry("LOCAL_READ", "FILE_BYTES_READ"),
          Map.entry("LOCAL_WRITE", "FILE_BYTES_WRITTEN"),
          Map.entry("LOCAL_BYTES_READ", "FILE_BYTES_READ"),
          Map.entry("LOCAL_BYTES_WRITTEN", "FILE_BYTES_WRITTEN"),
          Map.entry("LAUNCHED_MAP_TASKS", "TOTAL_LAUNCHED_MAPS"),
          Map.entry("LAUNCHED_REDUCE_TASKS", "TOTAL_LAUNCHED_REDUCES"),
          Map.entry("FAILED_MAP_TASKS", "NUM_FAILED_MAPS"),
          Map.entry("FAILED_REDUCE_TASKS", "NUM_FAILED_REDUCES"),
          Map.entry("DATA_LOCAL_MAP_TASKS", "DATA_LOCAL_MAPS"),
          Map.entry("RACK_LOCAL_MAP_TASKS", "RACK_LOCAL_MAPS"));

  private static final Map<String, Counter> KEPT = new HashMap<>();

  static {
    for (Counter counter : Counter.values()) {
      KEPT.put(counter.name(), counter);
    }
    for (String side : List.of("MAP_", "REDUCE_")) {
      KEPT.put(side + "PHYSICAL_MEMORY_BYTES_MAX", Counter.PHYSICAL_MEMORY_BYTES_MAX);
      KEPT.put(side + "VIRTUAL_MEMORY_BYTES_MAX", Counter.VIRTUAL_MEMORY_BYTES_MAX);
    }
  }

  private final List<Count> counts = new ArrayList<>();
  private final Map<Probe, Long> probes = new EnumMap<>(Probe.class);
  private String group = "";
  private boolean hadoops;

  /** Names the group of the counters that follow. */
  void group(String name) {
    group = name.strip();
    hadoops =
        group.startsWith("org.apache.hadoop.mapreduce.")
            || group.startsWith("org.apache.hadoop.mapred.")
            || OLD_GROUPS.contains(group);
  }

  void add(String name, long value) throws DamageException {
    if (counts.size() == ReadLimits.COUNTERS_PER_EVENT) {
      throw ReadLimits.passed("counters in an event", ReadLimits.COUNTERS_PER_EVENT);
    }
    Probe probe = Probe.of(group, name);
    if (probe != null) {
      probes.put(probe, value);
    } else if (!group.equals(Probe.GROUP)) {
      counts.add(new Count(group, hadoops, hadoops ? todaysName(name) : name, value));
    }
  }

  /** Hadoop 0.18 wrote only display names, such as "Map input records". */
  private static String todaysName(String name) {
    String key =
        name.indexOf(' ') < 0
            ? name
            : name.strip().toUpperCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
    return RENAMED.getOrDefault(key, key);
  }

  boolean isEmpty() {
    return counts.isEmpty() && probes.isEmpty();
  }

  /** Null without the profiler's counters, or with those of a version that may mean otherwise. */
  @Nullable Trace trace() {
    if (probes.getOrDefault(Probe.VERSION, 0L) != Probe.CURRENT_VERSION) {
      return null;
    }
    Map<Probe, Long> values = new EnumMap<>(probes);
    values.remove(Probe.VERSION);
    Long input = values.remove(Probe.INPUT_ID);
    return new Trace(input == null || input == 0 ? "" : "%010x".formatted(input), values, 0);
  }

  AttemptCounters ofTask() {
    Map<Counter, Long> kept = new EnumMap<>(Counter.class);
    for (Count count : counts) {
      if (!count.hadoops()) {
        continue;
      }
      Counter counter = KEPT.get(count.name());
      if (counter == null && count.name().endsWith("_BYTES_READ")) {
        counter = Counter.HDFS_BYTES_READ;
      } else if (counter == null && count.name().endsWith("_BYTES_WRITTEN")) {
        counter = Counter.HDFS_BYTES_WRITTEN;
      }
      if (counter != null) {
        kept.merge(counter, count.value(), Long::sum);
      }
    }
    return AttemptCounters.of(kept);
  }

  /** A job's own counter is named {@code group.name} only where its name alone would mislead. */
  Map<String, Long> byName() {
    Map<String, Integer> uses = new HashMap<>();
    counts.forEach(count -> uses.merge(count.name(), 1, Integer::sum));
    Map<String, Long> byName = new HashMap<>();
    for (Count count : counts) {
      String name = count.name();
      boolean plain =
          count.hadoops() || (uses.getOrDefault(name, 0) == 1 && !KEPT.containsKey(name));
      byName.merge(plain ? name : count.group() + "." + name, count.value(), Long::sum);
    }
    return byName;
  }
}
