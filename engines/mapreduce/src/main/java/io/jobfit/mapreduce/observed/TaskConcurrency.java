package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** How many of a run's attempts worked side by side. Other jobs' tasks are not in its history. */
public final class TaskConcurrency {
  private final Map<String, List<Attempt>> byHost = new HashMap<>();
  private final IdentityHashMap<Attempt, Double> neighbours = new IdentityHashMap<>();

  private record Edge(long time, long weight, Attempt attempt) {}

  public TaskConcurrency(Run run) {
    for (Attempt attempt : run.attempts()) {
      if (attempt.timed() && !attempt.host().isEmpty()) {
        byHost.computeIfAbsent(attempt.host(), host -> new ArrayList<>()).add(attempt);
      }
    }
    long mapsEnd = Tasks.of(run, Attempt.Kind.MAP).lastFinishMs();
    byHost.values().forEach(attempts -> countNeighbours(attempts, mapsEnd));
  }

  /** The attempts at work on this one's node during its life, on average, with itself. */
  public double neighbours(Attempt attempt) {
    return neighbours.getOrDefault(attempt, 1.0);
  }

  public Map<String, List<Attempt>> byHost() {
    return byHost;
  }

  /** The most weight running at once on any one node. */
  public long peakPerHost(ToLongFunction<Attempt> weight) {
    return byHost.values().stream().mapToLong(attempts -> peak(attempts, weight)).max().orElse(0);
  }

  /** The most weight running at once. Ends are reported late, so a brief overlap does not count. */
  public static long peak(Collection<Attempt> attempts, ToLongFunction<Attempt> weight) {
    List<Edge> edges = new ArrayList<>();
    for (Attempt attempt : attempts) {
      long running = weight.applyAsLong(attempt);
      long slack = Math.min(3000, (attempt.finishMs() - attempt.startMs()) / 10);
      edges.add(new Edge(attempt.startMs(), running, attempt));
      edges.add(new Edge(attempt.finishMs() - slack, -running, attempt));
    }
    long running = 0;
    long peak = 0;
    for (Edge edge : inOrder(edges)) {
      running += edge.weight();
      peak = Math.max(peak, running);
    }
    return peak;
  }

  private void countNeighbours(List<Attempt> attempts, long mapsEnd) {
    List<Edge> edges = new ArrayList<>();
    for (Attempt attempt : attempts) {
      if (workStart(attempt, mapsEnd) < attempt.finishMs()) {
        edges.add(new Edge(workStart(attempt, mapsEnd), 1, attempt));
        edges.add(new Edge(attempt.finishMs(), -1, attempt));
      }
    }
    long working = 0;
    long last = 0;
    double taskMillis = 0;
    for (Edge edge : inOrder(edges)) {
      taskMillis += (double) working * (edge.time() - last);
      working += edge.weight();
      last = edge.time();
      Attempt attempt = edge.attempt();
      if (edge.weight() > 0) {
        neighbours.put(attempt, taskMillis);
      } else {
        double life = (double) (attempt.finishMs() - workStart(attempt, mapsEnd));
        neighbours.put(attempt, (taskMillis - neighbours(attempt)) / life);
      }
    }
  }

  /** An attempt's life without a reducer's wait for the last map. */
  public static double workSeconds(Attempt attempt, long mapsEnd) {
    return (attempt.finishMs() - workStart(attempt, mapsEnd)) / 1000.0;
  }

  /** A reducer mostly idles until the last map ends. */
  private static long workStart(Attempt attempt, long mapsEnd) {
    return attempt.kind() == Attempt.Kind.REDUCE && mapsEnd < attempt.finishMs()
        ? Math.max(attempt.startMs(), mapsEnd)
        : attempt.startMs();
  }

  private static List<Edge> inOrder(List<Edge> edges) {
    edges.sort(Comparator.comparingLong(Edge::time).thenComparingLong(Edge::weight));
    return edges;
  }
}
