package io.jobfit.dag.findings;

import io.jobfit.core.text.Quantity;
import io.jobfit.dag.model.ExecutorShape;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Stage;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The faults of a run's executors and driver. */
final class ExecutorSymptoms {
  private static final double GB = 1 << 30;
  private static final double MUCH_ON_THE_DRIVER = 1 / 3.0;
  private static final double LEAST_DRIVER_SECONDS = 10;
  private static final double MUCH_IDLE = 0.5;

  /** A heap is taken to need this many times its peak, which is sampled only now and then. */
  private static final double HEAP_OVER_PEAK = 2;

  /** Storage memory that is this full has no room for another block. */
  private static final double FULL = 0.85;

  private final Dag dag;
  private final Occupancy occupancy;

  ExecutorSymptoms(Dag dag, Occupancy occupancy) {
    this.dag = dag;
    this.occupancy = occupancy;
  }

  Optional<Symptom> driverBound() {
    double seconds = occupancy.driverSeconds();
    if (seconds < Math.max(LEAST_DRIVER_SECONDS, MUCH_ON_THE_DRIVER * occupancy.runSeconds())) {
      return Optional.empty();
    }
    Occupancy.Gap longest =
        Collections.max(occupancy.gaps(), Comparator.comparingDouble(Occupancy.Gap::seconds));
    Stage next = longest.next();
    return Optional.of(
        new Symptom(
            Fault.DRIVER_BOUND,
            next,
            seconds,
            slotSecondsInGaps(),
            "For %s of its %s no stage runs. The longest pause, of %s, comes %s."
                .formatted(
                    Quantity.seconds(seconds),
                    Quantity.seconds(occupancy.runSeconds()),
                    Quantity.seconds(longest.seconds()),
                    next == null ? "at its end" : "before " + Symptom.label(next))));
  }

  /**
   * While stages run.
   *
   * @param explained the idle slot-seconds that other faults account for
   */
  Optional<Symptom> idleExecutors(double explained) {
    double offered = occupancy.slotSeconds(0, dag.durationMs()) - slotSecondsInGaps();
    double busy =
        dag.executors().stream().mapToDouble(executor -> executor.busyMs() / 1000.0).sum();
    double idle = offered - busy - explained;
    double stageSeconds = occupancy.stageSeconds();
    if (dag.executors().size() < 2
        || idle < MUCH_IDLE * offered
        || !occupancy.matters(stageSeconds * idle / offered)) {
      return Optional.empty();
    }
    Stage worst =
        Collections.max(
            dag.stages(),
            Comparator.comparingDouble(
                stage ->
                    occupancy.slotSeconds(stage.submitMs(), stage.finishMs())
                        - stage.succeeded().durationMs() / 1000.0));
    return Optional.of(
        new Symptom(
            Fault.IDLE_EXECUTORS,
            worst,
            null,
            idle,
            "While its stages run it has %d slots on average, and uses %s of their time."
                .formatted(Math.round(offered / stageSeconds), Quantity.percent(busy / offered))));
  }

  /** The heap's peak includes garbage, so it is an upper bound on what is needed. */
  Optional<Symptom> idleMemory(ExecutorShape shape) {
    double peak = (double) dag.peakHeapBytes();
    double idle = shape.heapBytes() - HEAP_OVER_PEAK * peak;
    Double gbPerSlotSecond = occupancy.gbSeconds(1);
    if (peak == 0 || idle < GB || gbPerSlotSecond == null) {
      return Optional.empty();
    }
    double share = idle / GB / (gbPerSlotSecond * shape.slots());
    return Optional.of(
        new Symptom(
            Fault.IDLE_MEMORY,
            null,
            null,
            share * occupancy.slotSeconds(0, dag.durationMs()),
            "No executor was seen to use more than %s of its heap of %s, garbage included."
                .formatted(Quantity.bytes(peak), Quantity.bytes(shape.heapBytes()))));
  }

  /** Most logs do not list cached blocks. Then the sign is that storage memory was full. */
  Optional<Symptom> cacheOverflow(ExecutorShape shape) {
    boolean full =
        dag.executors().stream()
            .flatMap(executor -> Stream.ofNullable(executor.peakStorageBytes()))
            .anyMatch(peak -> peak >= FULL * shape.storageBytes());
    for (Cache cache : dag.caches()) {
      List<Stage> users =
          dag.stages().stream().filter(stage -> stage.cachedIds().contains(cache.id())).toList();
      List<Stage> readers = users.stream().skip(1).toList();
      Integer held = cache.partitionsInMemory();
      boolean overflows =
          held == null ? full : cache.evictions() > 0 || (full && held < cache.partitions());
      if (overflows && !readers.isEmpty()) {
        double slotSeconds = 0;
        double seconds = 0;
        for (Stage stage : readers) {
          // A miss costs at most what filling the partition did. Reading it from disk is not timed.
          double missed =
              held == null || cache.spillsToDisk()
                  ? 0
                  : 1 - held / (double) Math.max(held, cache.partitions());
          double lost =
              missed
                  * (double)
                      Math.min(
                          users.get(0).succeeded().durationMs(), stage.succeeded().durationMs())
                  / 1000;
          slotSeconds += lost;
          seconds += lost / occupancy.slotsUsed(stage);
        }
        String seen =
            held == null
                ? "fills the executors' storage memory of %s each"
                    .formatted(Quantity.bytes(shape.storageBytes()))
                : "had at most %d of its %d partitions in memory"
                    .formatted(held, cache.partitions());
        return Optional.of(
            new Symptom(
                Fault.CACHE_OVERFLOW,
                readers.get(0),
                seconds > 0 ? seconds : null,
                slotSeconds,
                "A cached data set %s. What does not fit is %s, in %s."
                    .formatted(
                        seen,
                        cache.spillsToDisk() ? "read from disk" : "computed again",
                        Quantity.count(readers.size(), "later stage"))));
      }
    }
    return Optional.empty();
  }

  private double slotSecondsInGaps() {
    return occupancy.gaps().stream()
        .mapToDouble(gap -> occupancy.slotSeconds(gap.fromMs(), gap.toMs()))
        .sum();
  }
}
