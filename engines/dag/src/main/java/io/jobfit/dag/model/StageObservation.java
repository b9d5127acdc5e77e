package io.jobfit.dag.model;

import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * A stage that ran tasks, with the circumstances of each.
 *
 * @param step its key and its round, which find the same stage in another run
 * @param totals of its successful attempts, or of the others if none succeeded
 * @param bytes all that those read
 * @param finishMs when it stopped working
 * @param readsCache whether it uses a cache that an earlier stage filled
 * @param tasks those attempts or a sample of them, in order of launch; never empty
 */
record StageObservation(
    Stage stage,
    String step,
    TaskTotals totals,
    double bytes,
    long finishMs,
    boolean readsCache,
    List<Sample> tasks) {

  /**
   * One attempt.
   *
   * @param ms its time without the wait for fetches
   * @param size its data, as a multiple of the stage's mean
   * @param wave how many of the stage's tasks its slot had run before it
   * @param cold whether it started before its JVM had finished any task
   */
  record Sample(
      double ms, double weight, double size, int wave, boolean cold, TaskTotals metrics) {}

  /** A sampled task is its slot's first if it starts within this share of a mean task's time. */
  private static final double FIRST_WAVE_SHARE = 0.25;

  /** In order of submission. */
  static List<StageObservation> of(Dag dag) {
    long[] warmAtMs = warmAtMs(dag);
    Map<String, Integer> rounds = new HashMap<>();
    Set<Integer> filled = new HashSet<>();
    List<StageObservation> all = new ArrayList<>();
    for (Stage stage :
        dag.stages().stream().sorted(Comparator.comparingLong(Stage::submitMs)).toList()) {
      TaskTotals totals = stage.succeeded().count() > 0 ? stage.succeeded() : stage.wasted();
      if (totals.count() == 0) {
        continue;
      }
      long finishMs =
          stage.status() == Stage.Status.INCOMPLETE
              ? stage.tasks().stream().mapToLong(Task::finishMs).max().orElse(stage.finishMs())
              : stage.finishMs();
      double unreported = unreportedBytesPerTask(stage);
      double bytes = totals.readBytes() + unreported * unreportedTasks(stage);
      all.add(
          new StageObservation(
              stage,
              stage.key() + "#" + rounds.merge(stage.key(), 1, Integer::sum),
              totals,
              bytes,
              Math.max(stage.submitMs(), Math.min(finishMs, dag.durationMs())),
              stage.cachedIds().stream().anyMatch(filled::contains),
              samples(dag, stage, totals, bytes, unreported, warmAtMs)));
      filled.addAll(stage.cachedIds());
    }
    return all;
  }

  static double inputBytes(Dag dag) {
    Set<Integer> filled = new HashSet<>();
    double bytes = 0;
    for (Stage stage : dag.stages()) {
      if (stage.cachedIds().stream().noneMatch(filled::contains)) {
        bytes +=
            stage.succeeded().inputBytes() + unreportedBytesPerTask(stage) * unreportedTasks(stage);
      }
      filled.addAll(stage.cachedIds());
    }
    return bytes;
  }

  int count() {
    return totals.count();
  }

  /** The weighted mean over some of its tasks; NaN if there are none. */
  double mean(Predicate<Sample> which, ToDoubleFunction<Sample> measure) {
    double sum = 0;
    double weight = 0;
    for (Sample task : tasks) {
      if (which.test(task)) {
        sum += task.weight() * measure.applyAsDouble(task);
        weight += task.weight();
      }
    }
    return sum / weight;
  }

  double mean(ToDoubleFunction<Sample> measure) {
    return mean(task -> true, measure);
  }

  /** Some readers count a task's records and miss its bytes. It is taken to be like the others. */
  private static boolean isUnreported(TaskTotals task) {
    return task.inputRecords() > 0 && task.inputBytes() == 0;
  }

  private static double unreportedTasks(Stage stage) {
    double count = 0;
    for (Task task : stage.tasks()) {
      count += task.succeeded() && isUnreported(task.metrics()) ? task.weight() : 0;
    }
    return count;
  }

  private static double unreportedBytesPerTask(Stage stage) {
    return stage.succeeded().inputBytes()
        / Math.max(1, stage.succeeded().count() - unreportedTasks(stage));
  }

  private static boolean isSampled(Stage stage) {
    return stage.tasks().size() < stage.succeeded().count() + stage.wasted().count();
  }

  /** When each executor first finished a task. A sampled stage is taken to have used them all. */
  private static long[] warmAtMs(Dag dag) {
    long[] warm = new long[dag.executors().size()];
    Arrays.fill(warm, Long.MAX_VALUE);
    for (Stage stage : dag.stages()) {
      for (Task task : stage.tasks()) {
        warm[task.executor()] = Math.min(warm[task.executor()], task.finishMs());
      }
      if (isSampled(stage) && stage.succeeded().count() >= Math.max(1, warm.length)) {
        long meanMs = stage.succeeded().durationMs() / stage.succeeded().count();
        for (int i = 0; i < warm.length; i++) {
          long joinedMs = Math.max(stage.submitMs(), dag.executors().get(i).startMs());
          if (joinedMs < stage.finishMs()) {
            warm[i] = Math.min(warm[i], joinedMs + meanMs);
          }
        }
      }
    }
    return warm;
  }

  private static List<Sample> samples(
      Dag dag, Stage stage, TaskTotals totals, double bytes, double unreported, long[] warmAtMs) {
    double meanMs = Math.max(1, totals.durationMs() / (double) totals.count());
    boolean sampled = isSampled(stage);
    Map<Integer, Integer> launched = new HashMap<>();
    List<Sample> samples = new ArrayList<>();
    for (Task task : stage.tasks()) {
      Executor executor = dag.executors().get(task.executor());
      int wave =
          (launched.merge(task.executor(), 1, Integer::sum) - 1) / Math.max(1, executor.slots());
      if (sampled) {
        long joinedMs = Math.max(stage.tasks().get(0).launchMs(), executor.startMs());
        wave = Math.max(wave, (int) ((task.launchMs() - joinedMs) / meanMs + 1 - FIRST_WAVE_SHARE));
      }
      if (task.succeeded() || stage.succeeded().count() == 0) {
        TaskTotals its = task.metrics();
        double read = its.readBytes() + (isUnreported(its) ? unreported : 0);
        samples.add(
            new Sample(
                Math.max(1, its.durationMs() - its.fetchWaitMs()),
                task.weight(),
                bytes > 0 ? read * totals.count() / bytes : 1,
                wave,
                wave == 0 && task.launchMs() < warmAtMs[task.executor()],
                its));
      }
    }
    return samples.isEmpty()
        ? List.of(new Sample(meanMs, totals.count(), 1, 0, false, TaskTotals.NONE))
        : samples;
  }
}
