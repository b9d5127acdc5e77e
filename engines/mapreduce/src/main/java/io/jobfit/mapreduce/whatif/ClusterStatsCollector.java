package io.jobfit.mapreduce.whatif;

import io.jobfit.core.run.Failure;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.CostSum;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.HostSpeed;
import io.jobfit.mapreduce.observed.ClusterInference;
import io.jobfit.mapreduce.observed.HostSpeeds;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.TaskConcurrency;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers what runs show about their cluster. */
public final class ClusterStatsCollector {

  private static final Set<CostFactor> OF_THE_JOB =
      EnumSet.of(CostFactor.MAP_CPU_COST, CostFactor.REDUCE_CPU_COST, CostFactor.COMBINE_CPU_COST);

  private ClusterStatsCollector() {}

  /** The evidence of some runs on one cluster. */
  public static MapReduceClusterStats of(Collection<Run> runs) {
    return runs.stream()
        .map(ClusterStatsCollector::of)
        .reduce(MapReduceClusterStats.NONE, MapReduceClusterStats::merge);
  }

  public static MapReduceClusterStats of(Run run) {
    return of(run, Observation.of(run).map(JobModel::alone));
  }

  /** Given the run's model from itself alone, if it can have one. */
  public static MapReduceClusterStats of(Run run, Optional<JobModel> model) {
    Observation observed = model.map(JobModel::observation).orElse(null);
    // Closing the gap of a restart lays tasks side by side that never were.
    TaskConcurrency concurrency =
        observed == null || run.restartMs() != null
            ? new TaskConcurrency(run)
            : observed.concurrency();
    Map<String, HostSpeed> speeds = new HashMap<>();
    if (observed != null) {
      HostSpeeds.of(observed)
          .forEach(host -> speeds.put(host.name(), new HostSpeed(1, host.slow() ? 1 : 0)));
    }
    boolean compressed =
        observed != null
            && run.reduces() > 0
            && observed.settings().on(Setting.COMPRESS_MAP_OUTPUT);
    return new MapReduceClusterStats(
        Map.of(
            ClusterInference.periodKey(run),
            ClusterInference.period(run, concurrency).with(speeds)),
        compressed ? Set.of(codecClass(run)) : Set.of(),
        (long) Tasks.of(run, Attempt.Kind.REDUCE).max(Counter.REDUCE_SHUFFLE_BYTES),
        diskFailureBytes(run),
        model.isEmpty() || run.conf() == null || run.uber() ? Map.of() : costs(model.get()));
  }

  /** The codec that would compress the run's map output. */
  public static String codecClass(Run run) {
    String name =
        Observation.confOf(run).text(Setting.MAP_OUTPUT_CODEC.keys().toArray(String[]::new));
    return name == null || name.isEmpty() ? CodecType.DEFAULT_CLASS : name;
  }

  /**
   * A failed attempt's counters stop early or are lost, so its share of the maps' output stands in.
   */
  private static long diskFailureBytes(Run run) {
    boolean filledDisk =
        run.attempts().stream()
            .anyMatch(task -> task.kind() == Attempt.Kind.REDUCE && task.failure() == Failure.DISK);
    Tasks maps = Tasks.of(run, Attempt.Kind.MAP);
    Counter output =
        maps.has(Counter.MAP_OUTPUT_MATERIALIZED_BYTES)
            ? Counter.MAP_OUTPUT_MATERIALIZED_BYTES
            : Counter.MAP_OUTPUT_BYTES;
    long bytes = (long) (maps.mean(output) * run.maps() / Math.max(1, run.reduces()));
    return filledDisk && bytes > 0 ? bytes : Long.MAX_VALUE;
  }

  /** Each factor weighs as much as the run could tell about it. */
  private static Map<CostFactor, CostSum> costs(JobModel model) {
    Map<CostFactor, CostSum> sums = new EnumMap<>(CostFactor.class);
    for (TaskType side : TaskType.values()) {
      Costs costs = model.costs(side);
      for (CostFactor factor : CostFactor.values()) {
        if (costs != null && !OF_THE_JOB.contains(factor)) {
          double weight = costs.varianceExplained(factor) * CostSum.PARTS;
          double log = Math.log(costs.allNanos(factor) / factor.typicalNanos());
          sums.merge(
              factor, new CostSum(Math.round(weight), Math.round(weight * log)), CostSum::merge);
        }
      }
    }
    sums.values().removeIf(sum -> sum.weight() == 0);
    return sums;
  }
}
