package io.jobfit.dag.model;

import io.jobfit.dag.model.StageObservation.Sample;
import io.jobfit.dag.run.TaskTotals;
import java.util.List;

/** One stage of the baseline: what its tasks would take with other data, memory and executors. */
final class FittedStage {
  /** The share of garbage collection that copies survivors, which no larger heap saves. */
  private static final double FIXED_COLLECTION_SHARE = 0.5;

  /** Rows take this many times their shuffled size in memory, where the log does not say. */
  private static final double USUAL_EXPANSION = 3;

  private static final double MOST_EXPANSION = 10;
  private static final double MOST_BYTES_PER_RECORD = 100;

  /** What a host is taken to have free for the shuffle's files. */
  private static final double PAGE_CACHE_BYTES = 8e9;

  /** The wait for a block in the page cache, beside the further wait for one on disk. */
  private static final double NETWORK_COST = 0.03;

  /** The fastest tasks that are always taken to have found their partitions in the cache. */
  private static final double LEAST_HIT_SHARE = 0.2;

  /** A task that hits the cache takes at most this many times as long as those. */
  private static final double SLOWEST_HIT = 2;

  /**
   * Where a stage runs.
   *
   * @param cachedBytes what each executor holds in its cache
   * @param missShare the share of the tasks that miss the cache
   * @param hosts those that the executors are on
   */
  record Setting(ExecutorShape executor, double cachedBytes, double missShare, double hosts) {}

  final StageObservation seen;
  final TaskCosts costs;
  final TaskSpread spread;
  final TaskCounts counts;

  /** Failed and killed attempts take up slots too. */
  final double attemptsPerTask;

  private final Setting before;
  private final double inputElasticity;
  private final double missMs;
  private final double fetchWaitMs;
  private final double collectionShare;
  private final double spillBytes;
  private final double heldBytes;

  /** Of those, whole pages that the data does not fill. */
  private final double spareBytes;

  private final double collectionRate;
  private final double usedHeapBytesPerSlot;

  /**
   * @param groups of its tasks in all runs
   * @param peakHeapBytes 0 if it is not known
   * @param inputElasticity its data grows as this power of the run's input
   */
  FittedStage(
      StageObservation seen,
      Setting before,
      TaskCounts counts,
      List<TaskCosts.Group> groups,
      double coldDeserializeMs,
      double peakHeapBytes,
      double inputElasticity) {
    boolean spare = peakHeapBytes > 0 && 2 * peakHeapBytes < before.executor().heapBytes();
    this.usedHeapBytesPerSlot =
        spare ? 2 * peakHeapBytes / before.executor().slots() : Double.POSITIVE_INFINITY;
    this.seen = seen;
    this.before = before;
    this.counts = counts;
    this.inputElasticity = inputElasticity;
    TaskTotals totals = seen.totals();
    double meanMs =
        Math.max(1, (totals.durationMs() - totals.fetchWaitMs()) / (double) seen.count());
    List<Sample> hits = cacheHits(seen, before.missShare());
    TaskCosts fitted = TaskCosts.fit(hits, groups, coldDeserializeMs);
    double explainedMs = seen.mean(fitted::ms);
    double level =
        before.missShare() == 0
            ? meanMs / explainedMs
            : Math.min(
                meanMs / explainedMs,
                hits.stream().mapToDouble(Sample::ms).sum()
                    / hits.stream().mapToDouble(fitted::ms).sum());
    this.costs = fitted.times(level);
    this.missMs = before.missShare() == 0 ? 0 : Math.max(0, meanMs - level * explainedMs);
    this.spread = new TaskSpread(hits, costs);
    this.fetchWaitMs = totals.fetchWaitMs() / (double) seen.count();
    this.collectionShare = Math.min(1, totals.gcMs() / (meanMs * seen.count()));
    this.attemptsPerTask =
        seen.stage().succeeded().durationMs() > 0
            ? 1 + seen.stage().wasted().durationMs() / (double) totals.durationMs()
            : 1;
    this.spillBytes = totals.memorySpillBytes() / (double) seen.count();
    double room = before.executor().bytesPerTask(before.cachedBytes());
    double peak = seen.mean(task -> task.metrics().peakExecutionBytes());
    this.heldBytes =
        spillBytes > 0
            ? room
            : Math.min(
                room, peak > 0 ? peak : USUAL_EXPANSION * totals.shuffleReadBytes() / seen.count());
    double mostDataBytes =
        (MOST_EXPANSION * (double) totals.readBytes()
                + MOST_BYTES_PER_RECORD
                    * (double) (totals.inputRecords() + totals.shuffleReadRecords()))
            / seen.count();
    this.spareBytes = spillBytes > 0 ? 0 : Math.max(0, heldBytes - mostDataBytes);
    this.collectionRate =
        before.executor().collectionRate(before.cachedBytes(), heldBytes, usedHeapBytesPerSlot);
  }

  /** The tasks that found their partitions in memory: those not far slower than the fastest. */
  static List<Sample> cacheHits(StageObservation seen, double missShare) {
    if (missShare == 0) {
      return seen.tasks();
    }
    double[] paces = seen.tasks().stream().mapToDouble(FittedStage::pace).sorted().toArray();
    double slowest = SLOWEST_HIT * paces[(int) (paces.length * LEAST_HIT_SHARE)];
    return seen.tasks().stream().filter(task -> pace(task) <= slowest).toList();
  }

  private static double pace(Sample task) {
    return task.ms() / Math.max(0.1, task.size());
  }

  /** How much of what the baseline lost to misses of the cache is still lost; 1 if it had none. */
  double missesLeft(Setting now) {
    return before.missShare() == 0 ? 1 : Math.min(1, now.missShare() / before.missShare());
  }

  /** The share of the tasks that miss the cache, beyond those that did in the baseline. */
  double newMissShare(Setting now) {
    return Math.max(0, now.missShare() - before.missShare());
  }

  /** Fetches are slow as far as they cross the network, and miss the hosts' page cache. */
  private double fetchCost(double hosts, double volume) {
    double bytes = seen.totals().shuffleReadBytes() * volume;
    double fromDisk = bytes / (bytes + hosts * PAGE_CACHE_BYTES);
    double remote = before.hosts() <= 1 ? 1 : 1 - 1 / Math.max(1, hosts);
    return remote * (NETWORK_COST + fromDisk);
  }

  /** By how much its data grows with the run's input. */
  double volume(double inputScale) {
    return inputElasticity == 1 || inputScale == 1
        ? inputScale
        : Math.pow(inputScale, inputElasticity);
  }

  private double neededBytes(double size) {
    return spareBytes * Math.min(1, size) + (heldBytes + spillBytes - spareBytes) * size;
  }

  /** What a task of some size spills: all that it needs beyond its share of the memory. */
  double spillBytes(double size, Setting now) {
    return Math.max(0, neededBytes(size) - now.executor().bytesPerTask(now.cachedBytes()));
  }

  /**
   * The mean task on a warm slot.
   *
   * @param recomputeMs what one miss of the cache should cost, by the stage that filled it
   */
  TaskTime steadyTask(double size, double volume, Setting now, double recomputeMs) {
    double spilled = spillBytes(size, now);
    double held = neededBytes(size) - spilled;
    double collections =
        now.executor()
                .collectionRate(now.cachedBytes(), held, usedHeapBytesPerSlot * Math.max(1, size))
            / collectionRate;
    double dataMs =
        costs.dataMs()
            * size
            * (1 + collectionShare * (1 - FIXED_COLLECTION_SHARE) * (collections - 1));
    double missedMs = missMs * size * missesLeft(now) + newMissShare(now) * recomputeMs;
    double waitMs =
        fetchWaitMs == 0
            ? 0
            : fetchWaitMs * size * fetchCost(now.hosts(), volume) / fetchCost(before.hosts(), 1);
    return new TaskTime(
        costs.overheadMs(),
        dataMs,
        0,
        waitMs,
        costs.spillMsPerGb() * spilled / TaskCosts.GB,
        missedMs);
  }
}
