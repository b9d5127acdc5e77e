package io.jobfit.tez.run;

import io.jobfit.core.Medians;
import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A DAG as the model takes it: each stage starts when its inputs are complete, and each slot keeps
 * its JVM.
 */
final class ModelledDag {
  /** From a container's launch to its first task, where no container shows it. */
  private static final long USUAL_LAUNCH_MS = 1200;

  /** A new JVM slows its first task by about this many times what it took to start. */
  private static final double COLD_TASK_PER_LAUNCH = 1.3;

  private static final double MOST_COLD_TASK_PER_LAUNCH = 2.5;
  private static final long TINY_BYTES = 16 << 20;

  /** A launch that takes longer waits for its files or for a task, which a later one need not. */
  private static final long LONGEST_LAUNCH_MS = 2500;

  /** What a task takes to load its plan and report, however little it reads. */
  private static final long TASK_SETUP_MS = 400;

  private ModelledDag() {}

  static ObservedRun of(Dag dag, DagSettings settings) {
    long launchMs = launchMs(dag);

    int[] slots =
        settings.reusesExecutors()
            ? IntStream.range(0, dag.executors().size()).toArray()
            : slots(dag.executors());
    long coldMs = coldMs(dag, slots, launchMs);
    Map<Integer, Long> ends =
        dag.stages().stream().collect(Collectors.toMap(Stage::id, Stage::finishMs, Math::max));
    List<Stage> stages =
        dag.stages().stream()
            .map(
                stage ->
                    modelled(
                        stage,
                        stage.parents().stream()
                            .mapToLong(id -> ends.getOrDefault(id, 0L))
                            .max()
                            .orElse(0),
                        slots,
                        coldMs))
            .toList();
    return new ObservedRun(
        new Dag(dag.durationMs(), stages, dag.executors(), List.of(), dag.omitted()),
        settings,
        (double) (launchMs + coldMs));
  }

  /** Near the quickest of the containers that were launched for this DAG. */
  private static long launchMs(Dag dag) {
    Map<Integer, Long> firstTasks =
        dag.stages().stream()
            .flatMap(stage -> stage.tasks().stream())
            .collect(Collectors.toMap(Task::executor, Task::launchMs, Math::min));
    long[] waits =
        firstTasks.entrySet().stream()
            .filter(first -> dag.executors().get(first.getKey()).startMs() > 0)
            .mapToLong(first -> first.getValue() - dag.executors().get(first.getKey()).startMs())
            .filter(ms -> ms > 0)
            .sorted()
            .toArray();
    return waits.length == 0
        ? USUAL_LAUNCH_MS
        : Math.min(LONGEST_LAUNCH_MS, waits[waits.length / 10]);
  }

  /** Without reuse, the tasks that read next to nothing show it. */
  private static long coldMs(Dag dag, int[] slots, long launchMs) {
    List<TaskTotals> tiny =
        dag.stages().stream()
            .flatMap(stage -> stage.tasks().stream())
            .filter(task -> task.succeeded() && slots[task.executor()] != task.executor())
            .map(Task::metrics)
            .filter(its -> its.readBytes() < TINY_BYTES && its.fetchWaitMs() == 0)
            .toList();
    return Math.round(
        tiny.isEmpty()
            ? COLD_TASK_PER_LAUNCH * launchMs
            : Math.max(
                0,
                Math.min(
                    MOST_COLD_TASK_PER_LAUNCH * launchMs,
                    Medians.of(tiny, its -> (double) its.durationMs()) - TASK_SETUP_MS)));
  }

  /** For each container, the first of the line of containers that it follows. */
  private static int[] slots(List<Executor> containers) {
    int[] slots = new int[containers.size()];
    PriorityQueue<Integer> running =
        new PriorityQueue<>(Comparator.comparingLong(i -> containers.get(i).endMs()));
    for (int i = 0; i < slots.length; i++) {
      boolean follows =
          !running.isEmpty()
              && containers.get(running.element()).endMs() <= containers.get(i).startMs();
      slots[i] = follows ? slots[running.remove()] : i;
      running.add(i);
    }
    return slots;
  }

  private static Stage modelled(Stage stage, long inputsEndMs, int[] slots, long coldMs) {
    long submitMs =
        inputsEndMs < stage.finishMs() ? Math.max(stage.submitMs(), inputsEndMs) : stage.submitMs();
    List<Task> tasks = new ArrayList<>();
    long succeededMs = 0;
    for (Task task : stage.tasks()) {
      long launchMs = Math.max(submitMs, task.launchMs());
      long ms = Math.max(1, task.finishMs() - launchMs);
      ms =
          slots[task.executor()] == task.executor()
              ? ms
              : Math.max(ms - coldMs, Math.min(ms, TASK_SETUP_MS));
      succeededMs += task.succeeded() ? task.weight() * ms : 0;
      tasks.add(
          new Task(
              task.index(),
              slots[task.executor()],
              launchMs,
              task.weight(),
              task.succeeded(),
              task.speculative(),
              task.failure(),
              task.metrics().timed(ms, ms - Math.min(TASK_SETUP_MS, ms / 2), 0)));
    }
    return new Stage(
        stage.id(),
        stage.attempt(),
        stage.key(),
        stage.name(),
        stage.job(),
        stage.parents(),
        submitMs,
        stage.finishMs(),
        stage.status(),
        stage.partitioning(),
        stage.partitions(),
        stage.succeeded().timed(succeededMs, succeededMs, 0),
        stage.wasted(),
        tasks,
        List.of(),
        stage.scannedFiles());
  }
}
