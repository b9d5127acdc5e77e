package io.jobfit.spark.events;

import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.DagLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The RDDs that an application persists. Their sizes show in the tasks of Spark 1 and 2.0, and
 * later only with {@code spark.eventLog.logBlockUpdates.enabled}.
 */
final class Caches {
  private static final Pattern BLOCK = Pattern.compile("rdd_(\\d{1,9})_(\\d{1,9})");
  private static final int MOST_HELD = 10 * DagLimits.CACHES;

  private record Copy(String executor, long bytes) {}

  private static final class Draft {
    int partitions;
    boolean spillsToDisk;
    final Map<Integer, Copy> inMemory = new HashMap<>();
    boolean measured;
    long bytes;
    long peakBytes;
    int peakPartitions;
    int evictions;
  }

  private final Map<Integer, Draft> drafts = new TreeMap<>();

  /** Returns the ids of those that the stage fills or reads. */
  List<Integer> usedBy(EventFields stageInfo) {
    Set<Integer> ids = new TreeSet<>();
    for (EventFields rdd : stageInfo.objects("RDD Info")) {
      EventFields level = rdd.object("Storage Level");
      int id = rdd.count("RDD ID");
      if (level.flag("Use Memory") && (drafts.size() < MOST_HELD || drafts.containsKey(id))) {
        Draft cache = drafts.computeIfAbsent(id, unused -> new Draft());
        cache.partitions = rdd.count("Number of Partitions");
        cache.spillsToDisk = level.flag("Use Disk");
        ids.add(id);
      }
    }
    return List.copyOf(ids);
  }

  void blockUpdated(String block, String executor, long memoryBytes) {
    Matcher name = BLOCK.matcher(block);
    Draft cache = name.matches() ? drafts.get(Integer.valueOf(name.group(1))) : null;
    if (cache == null) {
      return;
    }
    Integer partition = Integer.valueOf(name.group(2));
    cache.measured = true;
    Copy before =
        memoryBytes > 0
            ? cache.inMemory.put(partition, new Copy(executor, memoryBytes))
            : cache.inMemory.remove(partition);
    cache.bytes += Math.max(0, memoryBytes) - (before == null ? 0 : before.bytes());
    cache.evictions += memoryBytes > 0 ? 0 : 1;
    cache.peakBytes = Math.max(cache.peakBytes, cache.bytes);
    cache.peakPartitions = Math.max(cache.peakPartitions, cache.inMemory.size());
  }

  void unpersisted(int id) {
    forget(drafts.getOrDefault(id, new Draft()), copy -> true);
  }

  void executorRemoved(String executor) {
    drafts.values().forEach(cache -> forget(cache, copy -> copy.executor().equals(executor)));
  }

  private static void forget(Draft cache, Predicate<Copy> gone) {
    if (cache.inMemory.values().removeIf(gone)) {
      cache.bytes = cache.inMemory.values().stream().mapToLong(Copy::bytes).sum();
    }
  }

  List<Cache> build() {
    List<Cache> caches = new ArrayList<>();
    drafts.forEach(
        (id, cache) ->
            caches.add(
                new Cache(
                    id,
                    cache.partitions,
                    cache.spillsToDisk,
                    cache.measured ? Long.valueOf(cache.peakBytes) : null,
                    cache.measured ? Integer.valueOf(cache.peakPartitions) : null,
                    cache.evictions)));
    return caches;
  }
}
