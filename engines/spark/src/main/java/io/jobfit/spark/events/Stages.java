package io.jobfit.spark.events;

import io.jobfit.contract.UserText;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.ScannedFiles;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskSampler;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An application's stages as they run. It holds a few times what {@link DagLimits} will keep. */
final class Stages {
  private static final int TASKS_HELD = 8 * DagLimits.TASKS;
  private static final int STAGES_HELD = 2 * DagLimits.STAGES;
  private static final int MOST_LINKS = 200;

  private static final class Draft {
    final int id;
    final int attempt;
    String key = "";
    String name = "";
    int job;
    List<Integer> parents = List.of();
    List<Integer> cachedIds = List.of();
    Stage.Partitioning partitioning = Stage.Partitioning.FIXED;
    Stage.Status status = Stage.Status.INCOMPLETE;
    @Nullable ScannedFiles scannedFiles;
    int partitions;
    long submitMs;
    long firstLaunchMs = Long.MAX_VALUE;
    long finishMs;
    TaskTotals succeeded = TaskTotals.NONE;
    TaskTotals wasted = TaskTotals.NONE;
    List<Task> tasks = new ArrayList<>();

    Draft(int id, int attempt) {
      this.id = id;
      this.attempt = attempt;
    }

    boolean lacksTasks() {
      return status == Stage.Status.SUCCEEDED
          && attempt == 0
          && succeeded.count() + wasted.count() < partitions;
    }
  }

  private final Map<Long, Draft> drafts = new LinkedHashMap<>();
  private Dag.Omitted omitted = Dag.Omitted.NOTHING;
  private int lastOmittedId = -1;
  private int tasksHeld;

  private static long place(int id, int attempt) {
    return ((long) id << Integer.SIZE) | attempt;
  }

  private Draft draft(int id, int attempt) {
    return drafts.computeIfAbsent(place(id, attempt), unused -> new Draft(id, attempt));
  }

  /** The key of the stage's first attempt, if it has had one. */
  Optional<String> keyOf(int id) {
    return Optional.ofNullable(drafts.get(place(id, 0))).map(first -> first.key);
  }

  void submitted(
      StageOutline outline,
      String key,
      int job,
      Stage.Partitioning partitioning,
      List<Integer> cachedIds) {
    if (drafts.size() >= STAGES_HELD) {
      omitLightest();
    }
    EventFields info = outline.info();
    Draft stage = draft(info.count("Stage ID"), info.count("Stage Attempt ID"));
    stage.key = key;
    stage.name = outline.callSite();
    stage.job = job;
    stage.parents = info.ids("Parent IDs").stream().sorted().limit(MOST_LINKS).toList();
    stage.cachedIds =
        cachedIds.subList(Math.max(0, cachedIds.size() - MOST_LINKS), cachedIds.size());
    stage.partitioning = partitioning;
    stage.partitions = info.count("Number of Tasks");
    stage.submitMs = info.number("Submission Time");
  }

  void completed(EventFields info, @Nullable ScannedFiles scannedFiles) {
    Draft stage = draft(info.count("Stage ID"), info.count("Stage Attempt ID"));
    stage.scannedFiles = scannedFiles;
    stage.status = info.has("Failure Reason") ? Stage.Status.FAILED : Stage.Status.SUCCEEDED;
    stage.partitions = info.count("Number of Tasks");
    stage.submitMs = Math.max(stage.submitMs, info.number("Submission Time"));
    stage.finishMs = info.number("Completion Time");
  }

  /** The task's launch is still a time of day. */
  void add(int id, int attempt, Task task) {
    TaskTotals succeeded = task.succeeded() ? task.metrics() : TaskTotals.NONE;
    TaskTotals wasted = task.succeeded() ? TaskTotals.NONE : task.metrics();
    if (id <= lastOmittedId && !drafts.containsKey(place(id, attempt))) {
      omitted = omitted.plus(0, succeeded, wasted);
      return;
    }
    Draft stage = draft(id, attempt);
    if (task.succeeded()) {
      stage.succeeded = stage.succeeded.plus(succeeded);
    } else {
      stage.wasted = stage.wasted.plus(wasted);
    }
    stage.firstLaunchMs = Math.min(stage.firstLaunchMs, task.launchMs());
    stage.tasks.add(task);
    if (++tasksHeld >= TASKS_HELD) {
      int share =
          TaskSampler.share(
              drafts.values().stream().mapToInt(one -> one.tasks.size()), TASKS_HELD / 2);
      drafts.values().forEach(one -> one.tasks = TaskSampler.thin(one.tasks, share));
      tasksHeld =
          Math.min(
              TASKS_HELD / 2, drafts.values().stream().mapToInt(one -> one.tasks.size()).sum());
    }
  }

  private void omitLightest() {
    List<Draft> ended =
        drafts.values().stream()
            .filter(stage -> stage.status != Stage.Status.INCOMPLETE)
            .sorted(
                Comparator.comparingLong(
                    stage -> stage.succeeded.durationMs() + stage.wasted.durationMs()))
            .toList();
    for (Draft stage : ended.subList(0, Math.max(0, ended.size() - DagLimits.STAGES))) {
      drafts.remove(place(stage.id, stage.attempt));
      omitted = omitted.plus(1, stage.succeeded, stage.wasted);
      lastOmittedId = Math.max(lastOmittedId, stage.id);
      tasksHeld -= stage.tasks.size();
    }
  }

  boolean isEmpty() {
    return drafts.isEmpty();
  }

  Dag.Omitted omitted() {
    return omitted;
  }

  /** Whether Spark dropped events, as it does when its queue is full. */
  boolean lackTasks() {
    return drafts.values().stream().anyMatch(Draft::lacksTasks);
  }

  boolean isRunning(int job) {
    return drafts.values().stream()
        .anyMatch(stage -> stage.job == job && stage.status == Stage.Status.INCOMPLETE);
  }

  /**
   * @param positions of each executor in the DAG, by the number that its tasks have
   */
  List<Stage> build(Span span, IntUnaryOperator positions) {
    List<Stage> stages = new ArrayList<>();
    Map<String, String> masked = new HashMap<>();
    for (Draft stage : drafts.values()) {
      long submitMs = span.since(stage.submitMs > 0 ? stage.submitMs : stage.firstLaunchMs);
      stages.add(
          new Stage(
              stage.id,
              stage.attempt,
              stage.key,
              stage.name.isEmpty()
                  ? "stage " + stage.id
                  : masked.computeIfAbsent(stage.name, UserText::mask),
              stage.job,
              stage.parents,
              submitMs,
              stage.finishMs > 0
                  ? Math.max(submitMs, span.since(stage.finishMs))
                  : span.durationMs(),
              stage.status,
              stage.partitioning,
              stage.partitions > 0 ? stage.partitions : stage.succeeded.count(),
              stage.succeeded,
              stage.wasted,
              stage.tasks.stream()
                  .map(
                      task ->
                          task.moved(
                              positions.applyAsInt(task.executor()), span.since(task.launchMs())))
                  .toList(),
              stage.cachedIds,
              stage.scannedFiles));
    }
    return stages;
  }
}
