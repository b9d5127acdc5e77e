package io.jobfit.tez.history;

import io.jobfit.contract.UserText;
import io.jobfit.dag.run.ScannedFiles;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The events of one vertex and its tasks. */
final class Vertex {
  final int id;
  String name = "";
  long startMs;
  long finishMs;
  boolean onLlap;
  long dynamicPartitions;

  /** What it wrote to tables, rather than to a folder or a client. */
  long tableRows;

  private String status = "";
  private int plannedTasks;
  private int succeededTasks;
  private long files;

  /** By task, and then by the attempt's number. */
  private final TreeMap<Long, TezAttempt> attempts = new TreeMap<>();

  Vertex(int id) {
    this.id = id;
  }

  void accept(HistoryEvent event) {
    switch (event.type()) {
      case "VERTEX_INITIALIZED" -> {
        name = event.text("vertexName");
        plannedTasks = event.info().path("numTasks").asInt();
        onLlap =
            event.info().path("servicePlugin").path("taskSchedulerName").asText().equals("LLAP");
      }
      case "VERTEX_STARTED" -> startMs = startMs == 0 ? event.timeMs() : startMs;
      case "VERTEX_FINISHED" -> {
        TezCounters counters = new TezCounters(event);
        finishMs = event.timeMs();
        status = event.text("status");
        succeededTasks = event.info().path("numSucceededTasks").asInt();
        files = counters.get("INPUT_FILES");
        tableRows = counters.get(TezCounters.TABLE_ROWS);
        dynamicPartitions = counters.get("CREATED_DYNAMIC_PARTITIONS");
      }
      default -> {}
    }
  }

  TezAttempt attempt(int task, int number) {
    return attempts.computeIfAbsent(
        ((long) task << Integer.SIZE) | number, key -> new TezAttempt(task));
  }

  Collection<TezAttempt> attempts() {
    return attempts.values();
  }

  /** Whether it ended, and each task that it counts has its attempt's events. */
  boolean isWhole() {
    return finishMs > 0
        && attempts().stream().filter(one -> one.succeeded && one.container != null).count()
            >= succeededTasks;
  }

  /**
   * As a stage. It is submitted when its inputs are complete or its first task starts, whichever is
   * first.
   *
   * @param executors the position of each container
   */
  Stage stage(DagEvents dag, Map<String, Integer> executors) {
    DagPlan.Wiring wiring = dag.wiring(this);
    List<Vertex> parents = dag.named(wiring.parents());
    long readyMs = Math.max(startMs, parents.stream().mapToLong(dag::endOf).max().orElse(0));
    List<Task> tasks = new ArrayList<>();
    TaskTotals succeeded = TaskTotals.NONE;
    TaskTotals wasted = TaskTotals.NONE;
    TezAttempt previous = null;
    for (TezAttempt attempt : attempts()) {
      if (attempt.finishMs == 0) {
        continue;
      }
      TaskTotals its =
          metrics(attempt, wiring, readyMs, dag.settings.sortBufferBytes(wiring.shuffles()));
      succeeded = attempt.succeeded ? succeeded.plus(its) : succeeded;
      wasted = attempt.succeeded ? wasted : wasted.plus(its);
      Integer executor = attempt.container == null ? null : executors.get(attempt.container.id);
      if (executor != null) {
        boolean speculative =
            previous != null
                && previous.task == attempt.task
                && previous.finishMs > attempt.startMs;
        tasks.add(
            new Task(
                attempt.task,
                executor,
                dag.since(attempt.startMs),
                1,
                attempt.succeeded,
                speculative,
                attempt.failure,
                its));
      }
      previous = attempt;
    }
    tasks.sort(Comparator.comparingLong(Task::launchMs));
    int partitions =
        finishMs > 0 && succeededTasks > 0 && status.equals("SUCCEEDED")
            ? succeededTasks
            : Math.max(plannedTasks, succeeded.count());
    long splitBytes =
        attempts().stream().filter(one -> one.succeeded).mapToLong(one -> one.splitBytes).sum();
    long endMs = dag.since(dag.endOf(this));
    return new Stage(
        id,
        0,
        UserText.mask(name),
        UserText.mask(name),
        0,
        parents.stream().map(parent -> parent.id).toList(),
        Math.min(
            Math.min(endMs, dag.since(readyMs)), tasks.isEmpty() ? endMs : tasks.get(0).launchMs()),
        endMs,
        finishMs == 0
            ? Stage.Status.INCOMPLETE
            : status.equals("SUCCEEDED") ? Stage.Status.SUCCEEDED : Stage.Status.FAILED,
        wiring.splitsVary()
            ? Stage.Partitioning.FILE_SPLITS
            : wiring.shuffles() > 0
                ? ReducerCounts.of(this, partitions, succeeded, dag)
                : Stage.Partitioning.FIXED,
        partitions,
        succeeded,
        wasted,
        tasks,
        List.of(),
        files > 0 && splitBytes > 0 ? new ScannedFiles(files, splitBytes) : null);
  }

  /**
   * A task that starts before its inputs are complete waits for them. A broadcast is no part of a
   * scan's data.
   */
  private static TaskTotals metrics(
      TezAttempt attempt, DagPlan.Wiring wiring, long readyMs, long bufferBytes) {
    TaskTotals its = attempt.totals;
    long ms = attempt.container == null ? 0 : Math.max(0, attempt.finishMs - attempt.startMs);
    long sorted = wiring.sortedOutputs() > 0 ? its.peakExecutionBytes() : 0;
    long spilled = its.diskSpillBytes() > 0 ? Math.max(0, sorted - bufferBytes) : 0;
    return new TaskTotals(
        1,
        ms,
        ms,
        its.cpuMs(),
        its.gcMs(),
        0,
        Math.max(0, Math.min(ms, readyMs - attempt.startMs)),
        its.inputBytes(),
        wiring.scans() ? its.inputRecords() : 0,
        wiring.scans() ? 0 : its.shuffleReadBytes(),
        its.shuffleReadRecords(),
        its.shuffleWriteBytes(),
        its.outputBytes(),
        spilled,
        spilled > 0 ? its.diskSpillBytes() : 0,
        Math.max(1, sorted - spilled));
  }
}
