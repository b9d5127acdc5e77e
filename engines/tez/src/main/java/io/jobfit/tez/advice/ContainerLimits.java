package io.jobfit.tez.advice;

import static io.jobfit.tez.run.TezSetting.MAP_JOIN_BYTES;
import static io.jobfit.tez.run.TezSetting.SORT_MB;
import static io.jobfit.tez.run.TezSetting.UNORDERED_MB;

import io.jobfit.core.run.Failure;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** How little memory a query's containers may have, by all of its runs. */
final class ContainerLimits {
  private static final double MB = 1 << 20;

  /** Hive's classes, its threads and the JVM's own memory, where no more was measured. */
  private static final double LEAST_OUTSIDE_MB = 128;

  private static final double LEAST_HEAP_MB = 400;

  private final TezRun baseline;
  private final List<TezRun> family;
  private final double margin;
  private final double peakMb;
  private final double besideBufferMb;
  private final double outsideMb;

  ContainerLimits(TezRun baseline, List<TezRun> family, double headroom) {
    this.baseline = baseline;
    this.family = family;
    this.margin = 1 + headroom;
    this.peakMb = most(run -> run.dag().peakHeapBytes());
    this.besideBufferMb = most(run -> run.memory().heapBesideBufferBytes());
    this.outsideMb = most(run -> run.memory().outsideHeapBytes());
  }

  private double most(ToLongFunction<TezRun> bytes) {
    return Stream.concat(Stream.of(baseline), family.stream()).mapToLong(bytes).max().orElseThrow()
        / MB;
  }

  boolean ranOut() {
    return family.stream().anyMatch(run -> run.suffered(Failure.MEMORY));
  }

  /** Why its container must stay as it is, as a clause. */
  Optional<String> whyKeep() {
    return Stream.of(
            ranOut() ? "it has run out of memory" : "",
            baseline.dag().peakHeapBytes() == 0
                ? "its history does not show what its tasks use"
                : "",
            baseline.has(QueryTrait.STARTS_PROCESSES) ? "its scripts' memory is not measured" : "",
            baseline.submission().canResize() ? "" : "not all of its JVM's options were stored")
        .filter(why -> !why.isEmpty())
        .findFirst();
  }

  /** What its fullest task would have, garbage included. */
  double usedMb(TezSettings after) {
    long buffer = after.get(SORT_MB);
    return Math.min(
        besideBufferMb + buffer, peakMb + Math.max(0, buffer - baseline.submission().get(SORT_MB)));
  }

  double peakMb() {
    return peakMb;
  }

  /** A map join's table may grow to Hive's threshold before the plan changes. */
  Optional<String> breach(TezSettings before, TezSettings after, double inputScale) {
    boolean smaller =
        after.heapMb() < before.heapMb() || after.containerMb() < before.containerMb();
    if (!smaller && after.get(SORT_MB) <= before.get(SORT_MB)) {
      return Optional.empty();
    }
    if (whyKeep().isPresent()) {
      return whyKeep().map(why -> "Its memory is left alone, since " + why + ".");
    }
    double joinMb = Math.max(0, after.get(MAP_JOIN_BYTES)) / MB;
    double neededMb =
        margin * Math.max(1, inputScale) * usedMb(after)
            + (baseline.has(QueryTrait.MAP_JOIN) ? joinMb : 0);
    if (after.heapMb() < Math.max(LEAST_HEAP_MB, neededMb)
        || after.heapMb() < after.options().leastHeapMb() + after.options().youngMb()) {
      return Optional.of("Its heap could be too small.");
    }
    if (!holdsBuffers(after)) {
      return Optional.of("Its buffers and its map joins would not fit its heap.");
    }
    return smaller
            && after.containerMb() - after.heapMb() < Math.max(LEAST_OUTSIDE_MB, margin * outsideMb)
        ? Optional.of("Its container could be too small beside its heap.")
        : Optional.empty();
  }

  static boolean holdsBuffers(TezSettings settings) {
    return settings.get(SORT_MB) + settings.get(UNORDERED_MB) + settings.get(MAP_JOIN_BYTES) / MB
        <= TezSettings.BUFFERS_SHARE * settings.heapMb();
  }
}
