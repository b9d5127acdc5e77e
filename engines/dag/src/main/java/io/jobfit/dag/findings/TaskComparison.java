package io.jobfit.dag.findings;

import io.jobfit.core.Medians;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compares a stage's tasks with their like, to tell skew from a slow node and from a cold JVM. */
final class TaskComparison {
  /** A task or a node stands out from this ratio on. */
  private static final double TWICE = 2;

  private static final int LEAST_TASKS_OF_A_NODE = 4;
  private static final double LEAST_LOST_MS = 2000;

  private final Dag dag;
  private final Occupancy occupancy;

  /** When each executor finished its first task. Those launched earlier had a cold JVM. */
  private final long[] warmFromMs;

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
    this.warmFromMs = new long[dag.executors().size()];
    Arrays.fill(warmFromMs, Long.MAX_VALUE);
    for (Stage stage : dag.stages()) {
      for (Task task : stage.tasks()) {
        warmFromMs[task.executor()] = Math.min(warmFromMs[task.executor()], task.finishMs());
      }
    }
    dag.stages().forEach(this::compareNodes);
    slowNodes
        .values()
        .removeIf(
            node ->
                node.tasks() < LEAST_TASKS_OF_A_NODE
                    || node.ms() < TWICE * node.usualMs()
                    || node.ms() - node.usualMs() < LEAST_LOST_MS);
  }

  /**
   * Each node is set beside the stage's tasks elsewhere, for each byte if it read more than they.
   */
  private void compareNodes(Stage stage) {
    List<Task> warm =
        stage.tasks().stream().filter(task -> task.succeeded() && !isCold(task)).toList();
    warm.stream()
        .collect(Collectors.groupingBy(this::host))
        .forEach(
            (host, own) -> {
              List<Task> others = warm.stream().filter(task -> !host(task).equals(host)).toList();
              if (others.size() >= 2) {
                double usual =
                    Medians.of(others, TaskComparison::ms) * Math.max(1, size(own) / size(others));
                int count = own.stream().mapToInt(Task::weight).sum();
                slowNodes.merge(
                    host,
                    new NodeTimes(
                        host,
                        stage,
                        own.size(),
                        count * Medians.of(own, TaskComparison::ms),
                        count * usual),
                    NodeTimes::plus);
              }
            });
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

  private boolean isCold(Task task) {
    return task.launchMs() < warmFromMs[task.executor()];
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
