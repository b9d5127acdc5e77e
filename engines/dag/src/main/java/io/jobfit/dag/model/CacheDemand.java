package io.jobfit.dag.model;

import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a run keeps cached during each of its stages, and what a stage loses if that overflows. */
final class CacheDemand {
  /**
   * A partition that is put back evicts one that is needed next, so more reads miss than the share
   * that does not fit.
   */
  private static final double MISSES_PER_OVERFLOW = 2.5;

  private final double[] liveBytes;
  private final double[] sourceBytes;
  private final int[] source;
  private final boolean[] onDisk;

  /** A cache is live from the first stage that uses it to the last. */
  CacheDemand(Dag dag, List<StageObservation> stages, double storageBytes) {
    liveBytes = new double[stages.size()];
    sourceBytes = new double[stages.size()];
    source = new int[stages.size()];
    onDisk = new boolean[stages.size()];
    Arrays.fill(source, -1);
    boolean seenToFit = true;
    for (Cache cache : dag.caches()) {
      int[] users =
          IntStream.range(0, stages.size())
              .filter(i -> stages.get(i).stage().cachedIds().contains(cache.id()))
              .toArray();
      if (users.length == 0) {
        continue;
      }
      double bytes = bytes(cache, users, stages);
      seenToFit &= cache.evictions() == 0;
      for (int i = users[0]; i <= users[users.length - 1]; i++) {
        liveBytes[i] += bytes;
      }
      for (int i : users) {
        if (i != users[0] && (source[i] < 0 || bytes > sourceBytes[i])) {
          source[i] = users[0];
          sourceBytes[i] = bytes;
          onDisk[i] = cache.spillsToDisk();
        }
      }
    }
    if (seenToFit) {
      Arrays.setAll(liveBytes, i -> Math.min(liveBytes[i], storageBytes));
    }
  }

  /** Where the log has no sizes, a stage that reads the cache alone counts it as its input. */
  private static double bytes(Cache cache, int[] users, List<StageObservation> stages) {
    Long held = cache.memoryBytes();
    Integer partitions = cache.partitionsInMemory();
    if (held != null && partitions != null && partitions > 0) {
      return held * Math.max(1, cache.partitions() / (double) partitions);
    }
    return Arrays.stream(users)
        .skip(1)
        .mapToObj(stages::get)
        .mapToDouble(user -> user.totals().inputBytes() / (double) user.stage().cachedIds().size())
        .max()
        .orElse(0);
  }

  /** In all executors together, at the baseline's input. */
  double liveBytes(int stage) {
    return liveBytes[stage];
  }

  /** The stage that filled the largest cache that this one reads, or -1. */
  int source(int stage) {
    return source[stage];
  }

  /** The size of that cache, if what is evicted from it is read back from disk; or else 0. */
  double diskBytes(int stage) {
    return onDisk[stage] ? sourceBytes[stage] : 0;
  }

  /**
   * The share of a stage's tasks that do not find their partition in memory. What the stage before
   * evicted is missing too, and an executor that overflows at all loses a whole partition.
   *
   * @param partitionsEach how many of the stage's partitions each executor has
   */
  double missShare(int stage, double inputScale, double storageBytes, double partitionsEach) {
    if (source[stage] < 0) {
      return 0;
    }
    double bytes = Math.max(liveBytes[stage], liveBytes[stage - 1]) * inputScale;
    return bytes <= storageBytes
        ? 0
        : Math.min(1, 1 / partitionsEach + MISSES_PER_OVERFLOW * (1 - storageBytes / bytes));
  }
}
