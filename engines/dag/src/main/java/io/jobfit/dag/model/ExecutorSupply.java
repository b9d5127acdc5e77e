package io.jobfit.dag.model;

import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** How the cluster gave the baseline its executors: when, how many and on how many hosts. */
public final class ExecutorSupply {
  private static final double USUAL_START_MS = 5000;
  private static final double LONGEST_START_MS = 60_000;

  /** When the number of live executors first reached 1, 2 and so on. */
  private final List<Long> arrivalsMs = new ArrayList<>();

  private final int initial;
  private final int hosts;
  private final double startMs;

  ExecutorSupply(Dag dag, Allocation allocation) {
    Set<String> hostNames = new HashSet<>();
    for (Executor executor : firstAtEachCount(dag.executors())) {
      arrivalsMs.add(Math.max(0, executor.startMs()));
      hostNames.add(executor.host());
    }
    if (arrivalsMs.isEmpty()) {
      arrivalsMs.add(0L);
    }
    this.hosts = Math.max(1, hostNames.size());
    this.initial = Math.min(allocation.initial(), arrivalsMs.size());
    double start = USUAL_START_MS;
    if (allocation.initial() == 0 && arrivalsMs.get(0) == 0 && !dag.executors().isEmpty()) {
      // Its session had them already.
      start = 0;
    } else if (allocation.isDynamic() && initial < arrivalsMs.size()) {
      long cameMs = arrivalsMs.get(initial);
      start =
          dag.stages().stream()
              .filter(stage -> stage.submitMs() < cameMs && stage.finishMs() > cameMs)
              .mapToDouble(stage -> cameMs - stage.submitMs() - allocation.backlogMs())
              .filter(ms -> ms >= 0 && ms <= LONGEST_START_MS)
              .max()
              .orElse(USUAL_START_MS);
    }
    this.startMs = start;
  }

  /** The most executors that a run had at once. One that replaced another does not count. */
  public static int peak(List<Executor> executors) {
    return firstAtEachCount(executors).size();
  }

  private static List<Executor> firstAtEachCount(List<Executor> executors) {
    PriorityQueue<Long> ends = new PriorityQueue<>();
    List<Executor> first = new ArrayList<>();
    for (Executor executor :
        executors.stream().sorted(Comparator.comparingLong(Executor::startMs)).toList()) {
      while (!ends.isEmpty() && ends.element() <= executor.startMs()) {
        ends.remove();
      }
      ends.add(executor.endMs());
      if (ends.size() > first.size()) {
        first.add(executor);
      }
    }
    return first;
  }

  int peak() {
    return arrivalsMs.size();
  }

  /** When this share of the executors that are asked for at the launch have come. */
  double arrivalMs(double share) {
    return initial == 0 ? startMs : arrivalsMs.get(Math.min(initial - 1, (int) (share * initial)));
  }

  /** From a later request to the executor's first task. */
  double startMs() {
    return startMs;
  }

  /** How many hosts so many executors are on, if they share hosts as they did. */
  double hosts(int executors) {
    return Math.max(1, executors * (double) hosts / peak());
  }
}
