package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.trace.MeasuredCosts.Timing;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one side's cost factors are taken to be before the fit: the cluster's typical values, or
 * what traces measured.
 *
 * <p>An activity's first half second goes on loading, interpreting and compiling its code. A task
 * pays that once, so it is taken off the cost. What is left of a short timing can still be several
 * times the real cost, so it counts only as an upper limit.
 */
final class Priors {
  /** What warming up adds to an activity that runs for long. */
  private static final double WARM_UP_SECONDS = 0.5;

  /** A timing this long counts as much as the typical value. */
  private static final double HALF_TRUSTED_SECONDS = 3;

  private static final Set<CostFactor> PAID_ONCE =
      EnumSet.of(CostFactor.SETUP_CPU_COST, CostFactor.CLEANUP_CPU_COST);

  /** These have no typical value worth the name, so any timing is the best. */
  private static final Set<CostFactor> USERS_OWN =
      EnumSet.of(CostFactor.MAP_CPU_COST, CostFactor.REDUCE_CPU_COST);

  /** Hadoop's own computing. Where some of it is slow, on slow cores or wide keys, all of it is. */
  static final Set<CostFactor> COMPUTING =
      EnumSet.of(
          CostFactor.COMBINE_CPU_COST,
          CostFactor.PARTITION_CPU_COST,
          CostFactor.SERDE_CPU_COST,
          CostFactor.SORT_CPU_COST,
          CostFactor.MERGE_CPU_COST,
          CostFactor.INPUT_UNCOMPRESS_CPU_COST,
          CostFactor.INTERM_UNCOMPRESS_CPU_COST,
          CostFactor.INTERM_COMPRESS_CPU_COST,
          CostFactor.OUTPUT_COMPRESS_CPU_COST);

  private final MapReduceClusterStats stats;
  private final Map<CostFactor, Timing> own;
  private final double slowness;

  /**
   * Weighs one side's timings.
   *
   * @param others those of the job's other side, which tell only how slow its computing is
   */
  Priors(MapReduceClusterStats stats, Map<CostFactor, Timing> own, Map<CostFactor, Timing> others) {
    this.stats = stats;
    this.own = own;
    // The typical values count as one firm timing.
    double weights = 1;
    double logs = 0;
    for (Map<CostFactor, Timing> side : List.of(own, others)) {
      for (CostFactor factor : COMPUTING) {
        Timing timing = side.get(factor);
        if (timing != null) {
          weights += trust(timing);
          logs += trust(timing) * Math.log(warm(factor, timing) / typical(factor));
        }
      }
    }
    this.slowness = Math.exp(logs / weights);
  }

  private Priors(MapReduceClusterStats stats, Map<CostFactor, Timing> own, double slowness) {
    this.stats = stats;
    this.own = own;
    this.slowness = slowness;
  }

  /**
   * With an explanation's speed of computing. A probe around a write also times the work on its
   * records, and on their compression. So of the time that no disk would take, the codec gets half.
   */
  Priors under(Explanation explanation) {
    Map<CostFactor, Timing> timings = new HashMap<>(own);
    Timing write = own.get(CostFactor.WRITE_LOCAL_IO_COST);
    if (write != null && explanation.diskNanos() == 0) {
      double excess =
          write.seconds()
              * Math.max(
                  0,
                  1
                      - CostFactor.WRITE_LOCAL_IO_COST.mostNanos()
                          / warm(CostFactor.WRITE_LOCAL_IO_COST, write));
      timings.computeIfPresent(
          CostFactor.INTERM_COMPRESS_CPU_COST,
          (factor, codec) ->
              new Timing(
                  codec.nanos() * (1 + excess / 2 / codec.seconds()),
                  codec.seconds() + excess / 2));
    }
    return new Priors(stats, timings, slowness * explanation.computing());
  }

  double nanos(CostFactor factor) {
    double expected = typical(factor) * (COMPUTING.contains(factor) ? slowness : 1);
    Timing timing = own.get(factor);
    if (timing != null) {
      double timed = warm(factor, timing);
      expected = Math.min(timed, expected * Math.pow(timed / expected, trust(factor)));
    }
    return Math.min(expected, factor.mostNanos());
  }

  /** By factor, with 0 for those that are not wanted. */
  double[] nanosOf(Predicate<CostFactor> wanted) {
    return Arrays.stream(CostFactor.values())
        .mapToDouble(factor -> wanted.test(factor) ? nanos(factor) : 0)
        .toArray();
  }

  private static double warm(CostFactor factor, Timing timing) {
    double warmUp = PAID_ONCE.contains(factor) ? 0 : WARM_UP_SECONDS;
    return timing.nanos() * timing.seconds() / (timing.seconds() + warmUp);
  }

  /** From 0 for a factor that no trace timed, to 1 for one whose timing stands alone. */
  double trust(CostFactor factor) {
    Timing timing = own.get(factor);
    if (timing == null) {
      return 0;
    }
    return PAID_ONCE.contains(factor) || USERS_OWN.contains(factor) ? 1 : trust(timing);
  }

  private static double trust(Timing timing) {
    return 1 / (1 + Math.pow(HALF_TRUSTED_SECONDS / timing.seconds(), 2));
  }

  private double typical(CostFactor factor) {
    double nanos = stats.typicalNanos(factor);
    // Beyond that a device was saturated, which is counted apart.
    return nanos > factor.mostNanos() && !COMPUTING.contains(factor)
        ? factor.typicalNanos()
        : nanos;
  }
}
