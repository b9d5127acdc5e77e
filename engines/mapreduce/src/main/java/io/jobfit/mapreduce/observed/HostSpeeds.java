package io.jobfit.mapreduce.observed;

import io.jobfit.core.Medians;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.HostSpeed;
import io.jobfit.mapreduce.run.Attempt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Compares a run's hosts by how long they took for maps of the same size. */
public final class HostSpeeds {
  private static final double SLOWER = 2;
  private static final double LEAST_DELAY_SECONDS = 3;

  /** So many slow maps on one host are no chance, even in a single run. */
  private static final int CONVINCING_TASKS = 3;

  /**
   * One host's maps of the usual size.
   *
   * @param seconds of its median map, or of the faster of two
   * @param usualSeconds the same on a healthy host
   * @param slow whether that is more than sharing the node with more tasks explains
   */
  public record Host(String name, int tasks, double seconds, double usualSeconds, boolean slow) {}

  private HostSpeeds() {}

  /** By name. Empty unless two hosts can be compared. */
  public static List<Host> of(Observation observed) {
    ToDoubleFunction<Attempt> size = observed.mapInput();
    double median = Medians.of(observed.maps().all(), size);
    Map<String, List<Attempt>> byHost =
        observed.maps().all().stream()
            .filter(
                map ->
                    !map.host().isEmpty()
                        && Math.abs(size.applyAsDouble(map) - median) <= median / 4)
            .sorted(Comparator.comparingDouble(Attempt::seconds))
            .collect(Collectors.groupingBy(Attempt::host, TreeMap::new, Collectors.toList()));
    if (byHost.size() < 2) {
      return List.of();
    }
    // Half of the hosts may be slow, so the median is not a safe reference.
    Attempt usual =
        byHost.values().stream()
            .map(HostSpeeds::middle)
            .sorted(Comparator.comparingDouble(Attempt::seconds))
            .toList()
            .get((byHost.size() - 1) / 3);
    List<Host> hosts = new ArrayList<>();
    byHost.forEach(
        (name, maps) -> {
          Attempt map = middle(maps);
          double crowded =
              Math.max(
                  1,
                  observed.concurrency().neighbours(map)
                      / observed.concurrency().neighbours(usual));
          boolean slow =
              map.seconds() >= SLOWER * crowded * usual.seconds()
                  && map.seconds() - usual.seconds() >= LEAST_DELAY_SECONDS;
          hosts.add(new Host(name, maps.size(), map.seconds(), usual.seconds(), slow));
        });
    return hosts;
  }

  /** The hosts that were slow in this run, for several of its maps or in most other runs too. */
  public static List<Host> slow(Observation observed, MapReduceClusterStats stats) {
    Map<String, HostSpeed> recent =
        ClusterInference.recent(observed.run(), stats)
            .map(MapReduceClusterStats.Period::speeds)
            .orElse(Map.of());
    return of(observed).stream()
        .filter(Host::slow)
        .filter(
            host -> {
              HostSpeed speed = recent.get(host.name());
              return host.tasks() >= CONVINCING_TASKS
                  || (speed != null
                      && speed.slowRuns() >= 2
                      && 2 * speed.slowRuns() >= speed.runs());
            })
        .toList();
  }

  private static Attempt middle(List<Attempt> fastestFirst) {
    return fastestFirst.get((fastestFirst.size() - 1) / 2);
  }
}
