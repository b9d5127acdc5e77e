package io.jobfit.tez.run;

import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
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
  /** What a task takes to load its plan and report, however little it reads. */
  private static final long TASK_SETUP_MS = 400;

  private ModelledDag() {}

  static ObservedRun of(Dag dag, DagSettings settings) {

    int[] slots =
        settings.reusesExecutors()
            ? IntStream.range(0, dag.executors().size()).toArray()
            : slots(dag.executors());
    JvmStarts starts = new JvmStarts(dag);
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
                        starts.coldMs(stage)))
            .toList();
    return new ObservedRun(
        new Dag(dag.durationMs(), stages, dag.executors(), List.of(), dag.omitted()),
        settings,
        dag.stages().stream().collect(Collectors.toMap(Stage::id, starts::relaunchMs, Math::max)));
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
