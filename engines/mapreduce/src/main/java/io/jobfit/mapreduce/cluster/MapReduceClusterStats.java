package io.jobfit.mapreduce.cluster;

import io.jobfit.core.Drift;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Encoded;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.profile.CostFactor;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What all the runs on a cluster show about it. Merging gives the same result in any order.
 *
 * @param periods the nodes seen, by week and life of the scheduler, since nodes come and go
 * @param workingCodecs the classes that compressed the map output of a successful job
 * @param largestShuffleBytes the most that one successful reducer has fetched
 * @param smallestDiskFailureBytes the least shuffle per reducer that has filled a disk, or {@code
 *     Long.MAX_VALUE}
 * @param costs the fitted costs of the runs, from which the typical ones follow
 */
public record MapReduceClusterStats(
    Map<String, Period> periods,
    Set<String> workingCodecs,
    long largestShuffleBytes,
    long smallestDiskFailureBytes,
    Map<CostFactor, CostSum> costs)
    implements ClusterStats {

  /** A cost that fewer runs have measured well moves with any odd one, which is no drift. */
  private static final int FIRM_RUNS = 100;

  public static final MapReduceClusterStats NONE =
      new MapReduceClusterStats(Map.of(), Set.of(), 0, Long.MAX_VALUE, Map.of());

  /**
   * The hosts seen in one period, the most that one job has run on one of them at once, the
   * containers that were granted, and how fast each host was.
   */
  public record Period(
      Set<String> hosts,
      int peakMaps,
      int peakReduces,
      long peakMemoryMb,
      ContainerSizes containers,
      Map<String, HostSpeed> speeds)
      implements Serializable {
    public Period {
      hosts = Collections.unmodifiableSet(new TreeSet<>(hosts));
      speeds = Collections.unmodifiableMap(new TreeMap<>(speeds));
    }

    public Period with(Map<String, HostSpeed> otherSpeeds) {
      return new Period(hosts, peakMaps, peakReduces, peakMemoryMb, containers, otherSpeeds);
    }

    private boolean hasGrownFrom(Period then, Drift drift) {
      return drift.grew(then.hosts.size(), hosts.size())
          || drift.grew(then.peakMaps, peakMaps)
          || drift.grew((double) then.peakMemoryMb, (double) peakMemoryMb)
          || drift.grew(then.containers.largestMb(), containers.largestMb())
          || drift.grew(then.containers.leastMb(), containers.leastMb());
    }

    public Period merge(Period other) {
      Map<String, HostSpeed> allSpeeds = new HashMap<>(speeds);
      other.speeds.forEach((host, speed) -> allSpeeds.merge(host, speed, HostSpeed::merge));
      return new Period(
          hosts.containsAll(other.hosts) ? hosts : union(hosts, other.hosts),
          Math.max(peakMaps, other.peakMaps),
          Math.max(peakReduces, other.peakReduces),
          Math.max(peakMemoryMb, other.peakMemoryMb),
          containers.merge(other.containers),
          allSpeeds);
    }
  }

  /** Of the runs in which a host could be compared with others, how many found it slow. */
  public record HostSpeed(long runs, long slowRuns) implements Serializable {
    public HostSpeed merge(HostSpeed other) {
      return new HostSpeed(runs + other.runs, slowRuns + other.slowRuns);
    }
  }

  /** A weighted sum of logarithms, in whole thousandths so that the order of adding is moot. */
  public record CostSum(long weight, long weightedLog) implements Serializable {
    public static final double PARTS = 1000;

    public CostSum merge(CostSum other) {
      return new CostSum(weight + other.weight, weightedLog + other.weightedLog);
    }
  }

  public MapReduceClusterStats {
    periods = Collections.unmodifiableMap(new TreeMap<>(periods));
    workingCodecs = Collections.unmodifiableSet(new TreeSet<>(workingCodecs));
    costs = Collections.unmodifiableMap(new TreeMap<>(costs));
  }

  /** Those of a cluster, which has none until one of its MapReduce runs is read. */
  public static MapReduceClusterStats of(ClusterContext context) {
    return (MapReduceClusterStats) context.stats().getOrDefault(MapReduceEngine.NAME, NONE);
  }

  @Override
  public String executionEngine() {
    return MapReduceEngine.NAME;
  }

  @Override
  public boolean hasMovedFrom(ClusterStats earlier, Drift drift) {
    MapReduceClusterStats before = (MapReduceClusterStats) earlier;
    // A limit that has risen counts too, since it may fall again while it is above the first.
    boolean limitMoved =
        smallestDiskFailureBytes != before.smallestDiskFailureBytes
            || largestShuffleBytes < before.largestShuffleBytes
            || !workingCodecs.containsAll(before.workingCodecs);
    // A week that has just begun shows only a part of the cluster, so only growth counts.
    boolean grew =
        periods.entrySet().stream()
            .anyMatch(
                now ->
                    Optional.ofNullable(before.periods.get(now.getKey()))
                        .map(List::of)
                        .orElseGet(() -> List.copyOf(before.periods.values()))
                        .stream()
                        .allMatch(then -> now.getValue().hasGrownFrom(then, drift)));
    return limitMoved
        || grew
        || !before.workingCodecs.containsAll(workingCodecs)
        || drift.grew((double) before.largestShuffleBytes, (double) largestShuffleBytes)
        || costs.keySet().stream()
            .filter(
                factor ->
                    Objects.requireNonNull(costs.get(factor)).weight() >= FIRM_RUNS * CostSum.PARTS)
            .anyMatch(factor -> drift.moved(before.typicalNanos(factor), typicalNanos(factor)));
  }

  /** The built-in value counts as one well-measured run. */
  public double typicalNanos(CostFactor factor) {
    CostSum sum = costs.getOrDefault(factor, new CostSum(0, 0));
    return factor.typicalNanos() * Math.exp(sum.weightedLog() / (sum.weight() + CostSum.PARTS));
  }

  @Override
  public Encoded encoded() {
    return new Encoded(MapReduceCodecs.CLUSTER_STATS.encode(this));
  }

  @Override
  public MapReduceClusterStats withoutCosts() {
    return new MapReduceClusterStats(
        periods, workingCodecs, largestShuffleBytes, smallestDiskFailureBytes, Map.of());
  }

  @Override
  public MapReduceClusterStats merge(ClusterStats stats) {
    MapReduceClusterStats other = (MapReduceClusterStats) stats;
    Map<String, Period> allPeriods = new TreeMap<>(periods);
    other.periods.forEach((key, period) -> allPeriods.merge(key, period, Period::merge));
    Map<CostFactor, CostSum> allCosts = new TreeMap<>(costs);
    other.costs.forEach((factor, sum) -> allCosts.merge(factor, sum, CostSum::merge));
    return new MapReduceClusterStats(
        allPeriods,
        union(workingCodecs, other.workingCodecs),
        Math.max(largestShuffleBytes, other.largestShuffleBytes),
        Math.min(smallestDiskFailureBytes, other.smallestDiskFailureBytes),
        allCosts);
  }

  private static Set<String> union(Set<String> a, Set<String> b) {
    Set<String> both = new TreeSet<>(a);
    both.addAll(b);
    return both;
  }
}
