package io.jobfit.dag.findings;

import io.jobfit.core.Medians;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a stage's tasks with their like, to tell skew from a slow node and from a cold JVM. */
final class TaskComparison {
  /** A task or a node stands out from this ratio on. */
  private static final double TWICE = 2;

  private static final int LEAST_TASKS_OF_A_NODE = 4;
  private static final double LEAST_LOST_MS = 2000;

  /** Of all tasks' time. It is small, since one node is a small part of a large cluster. */
  private static final double LEAST_LOST_SHARE = 0.005;

  private final Dag dag;
  private final Occupancy occupancy;

  /** Tasks that were launched until then had a cold JVM. */
  private final long[] coldUntilMs;

  /** One node's tasks: their time, and what they would have taken on the other nodes. */
  private record NodeTimes(String host, Stage stage, int tasks, double ms, double usualMs) {
    NodeTimes plus(NodeTimes other) {
      Stage worse = ms - usualMs >= other.ms - other.usualMs ? stage : other.stage;
      return new NodeTimes(
          host, worse, tasks + other.tasks, ms + other.ms, usualMs + other.usualMs);
    }
  }

  private final Map<String, NodeTimes> slowNodes = new TreeMap<>();

  TaskComparison(Dag dag, Occupancy occupancy) {
    this.dag = dag;
    this.occupancy = occupancy;
    this.coldUntilMs = firstWaveMs(dag.stages().stream().flatMap(stage -> stage.tasks().stream()));
    dag.stages().forEach(this::compareNodes);
    double leastLostMs =
        Math.max(LEAST_LOST_MS, LEAST_LOST_SHARE * (double) dag.succeeded().durationMs());
    slowNodes
        .values()
        .removeIf(
            node ->
                node.tasks() < LEAST_TASKS_OF_A_NODE
                    || node.ms() < TWICE * node.usualMs()
                    || node.ms() - node.usualMs() < leastLostMs);
  }

  /**
   * Tasks are alike if they read about as much, and both or neither had to load the stage's code.
   */
  private void compareNodes(Stage stage) {
    long[] firstWaveMs = firstWaveMs(stage.tasks().stream());
    stage.tasks().stream()
        .filter(task -> task.succeeded() && !isCold(task))
        .collect(
            Collectors.groupingBy(
                task ->
                    List.<Object>of(
                        Math.getExponent(size(List.of(task))),
                        task.launchMs() <= firstWaveMs[task.executor()]),
                LinkedHashMap::new,
                Collectors.groupingBy(this::host)))
        .values()
        .forEach(alike -> compareNodes(stage, alike));
  }

  private void compareNodes(Stage stage, Map<String, List<Task>> byHost) {
    Map<String, Double> medians = new HashMap<>();
    byHost.forEach((host, own) -> medians.put(host, Medians.of(own, TaskComparison::ms)));
    double[] sorted = medians.values().stream().mapToDouble(Double::doubleValue).sorted().toArray();
    if (sorted.length < 2) {
      return;
    }
    // Of two nodes, the faster.
    double usualMs = Math.max(1, sorted[(sorted.length - 1) / 2]);
    byHost.forEach(
        (host, own) -> {
          int count = own.stream().mapToInt(Task::weight).sum();
          slowNodes.merge(
              host,
              new NodeTimes(
                  host,
                  stage,
                  own.size(),
                  count * medians.getOrDefault(host, 0.0),
                  count * usualMs),
              NodeTimes::plus);
        });
  }

  Set<String> slowHosts() {
    return Set.copyOf(slowNodes.keySet());
  }

  Optional<Symptom> slowNodes() {
    return slowNodes.values().stream()
        .max(Comparator.comparingDouble(node -> node.ms() - node.usualMs()))
        .map(
            worst -> {
              double lost =
                  slowNodes.values().stream().mapToDouble(node -> node.ms() - node.usualMs()).sum()
                      / 1000;
              return new Symptom(
                  Fault.SLOW_NODE,
                  worst.stage(),
                  lost / occupancy.slotsUsed(worst.stage()),
                  lost,
                  "Tasks on %s take up to %s times as long as tasks with as much data on other nodes."
                      .formatted(
                          String.join(", ", slowNodes.keySet()),
                          Quantity.plain(Math.rint(10 * worst.ms() / worst.usualMs()) / 10)));
            });
  }

  /** Of the stage's longest task, if that kept the stage from ending. */
  Optional<Symptom> skew(Stage stage) {
    List<Task> tasks =
        stage.tasks().stream()
            .filter(task -> task.succeeded() && !slowNodes.containsKey(host(task)))
            .toList();
    if (tasks.size() < 3) {
      return Optional.empty();
    }
    Task longest = Collections.max(tasks, Comparator.comparingDouble(TaskComparison::ms));
    List<Task> others = tasks.stream().filter(task -> !task.equals(longest)).toList();
    boolean byData = size(List.of(longest)) > TWICE * size(others);
    List<Task> peers =
        others.stream().filter(task -> byData || isCold(task) == isCold(longest)).toList();
    if (peers.size() < 2) {
      return Optional.empty();
    }
    double usualMs = Medians.of(peers, TaskComparison::ms);
    double workMs = stage.succeeded().durationMs() - (byData ? 0 : ms(longest) - usualMs);
    double evenSeconds = Math.max(usualMs, workMs / occupancy.slotsUsed(stage)) / 1000;
    double seconds =
        Math.min((ms(longest) - usualMs) / 1000, Occupancy.seconds(stage) - evenSeconds);
    if (ms(longest) < TWICE * usualMs || seconds <= 0) {
      return Optional.empty();
    }
    String detail =
        byData
            ? "%s: task %d reads %s and takes %s. The median task reads %s and takes %s."
                .formatted(
                    Symptom.title(stage),
                    longest.index(),
                    read(List.of(longest)),
                    Quantity.seconds(ms(longest) / 1000),
                    read(others),
                    Quantity.seconds(usualMs / 1000))
            : "%s: task %d takes %s, and others with as much data take %s."
                .formatted(
                    Symptom.title(stage),
                    longest.index(),
                    Quantity.seconds(ms(longest) / 1000),
                    Quantity.seconds(usualMs / 1000));
    seconds *= occupancy.shareAlone(stage);
    return Optional.of(
        new Symptom(
            byData ? Fault.DATA_SKEW : Fault.TIME_SKEW,
            stage,
            seconds,
            occupancy.slotSeconds(stage.finishMs() - Math.round(seconds * 1000), stage.finishMs()),
            detail));
  }

  /**
   * For each executor, when the last of these tasks was launched that was the first in its slot.
   */
  private long[] firstWaveMs(Stream<Task> tasks) {
    long[] untilMs = new long[dag.executors().size()];
    int[] launched = new int[untilMs.length];
    for (Task task : tasks.sorted(Comparator.comparingLong(Task::launchMs)).toList()) {
      if (launched[task.executor()]++ < dag.executors().get(task.executor()).slots()) {
        untilMs[task.executor()] = task.launchMs();
      }
    }
    return untilMs;
  }

  private boolean isCold(Task task) {
    return task.launchMs() <= coldUntilMs[task.executor()];
  }

  private String host(Task task) {
    return dag.executors().get(task.executor()).host();
  }

  private static double ms(Task task) {
    return (double) task.metrics().runMs();
  }

  /**
   * Bytes, and eight more for each record: a hot key compresses well, and some sources count no
   * bytes.
   */
  private static double size(List<Task> tasks) {
    return 1024
        + Medians.of(tasks, task -> (double) task.metrics().readBytes() + 8.0 * records(task));
  }

  private static double records(Task task) {
    return (double) (task.metrics().inputRecords() + task.metrics().shuffleReadRecords());
  }

  private static String read(List<Task> tasks) {
    return "%s (%s)"
        .formatted(
            Quantity.bytes(Medians.of(tasks, task -> (double) task.metrics().readBytes())),
            Quantity.count(Math.round(Medians.of(tasks, TaskComparison::records)), "record"));
  }
}
