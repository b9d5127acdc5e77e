package io.jobfit.dag.model;

import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Stage.Partitioning;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Generates a run by giving each task in turn to the slot that is free first. */
final class MadeUpRun {
  static final long MB = 1 << 20;
  static final PartitionSettings PARTITIONS =
      new PartitionSettings(200, null, false, 128 * MB, false, null);

  private final int executors;
  private final int slotsEach;
  private final long[] startsMs;
  private final long[] endsMs;
  private final long[] freeMs;
  private final boolean[] warm;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Cache> caches = new ArrayList<>();
  private long coldMs;
  private long nowMs;

  MadeUpRun(int executors, int slotsEach) {
    this.executors = executors;
    this.slotsEach = slotsEach;
    startsMs = new long[executors];
    endsMs = new long[executors];
    Arrays.fill(endsMs, Long.MAX_VALUE);
    freeMs = new long[executors * slotsEach];
    warm = new boolean[freeMs.length];
  }

  /** Tasks may hold half of the heap, and so may the cache. */
  static ExecutorShape shape(int slots, double heapMb) {
    return new ExecutorShape(slots, heapMb * MB, heapMb * MB / 2, heapMb * MB / 2, 0);
  }

  static DagSettings settings(int executors, int slotsEach) {
    return new DagSettings(Allocation.fixed(executors), shape(slotsEach, 2048), PARTITIONS);
  }

  MadeUpRun driver(long seconds) {
    nowMs += 1000 * seconds;
    return this;
  }

  MadeUpRun coldJvm(long seconds) {
    coldMs = 1000 * seconds;
    return this;
  }

  MadeUpRun arrives(int executor, long seconds) {
    startsMs[executor] = 1000 * seconds;
    return this;
  }

  MadeUpRun leaves(int executor, long seconds) {
    endsMs[executor] = 1000 * seconds;
    return this;
  }

  MadeUpRun cache(int partitions, long mb, int evictions) {
    caches.add(new Cache(caches.size(), partitions, false, mb * MB, partitions, evictions));
    return this;
  }

  /** A stage that uses every cache so far. It starts when those before it have ended. */
  Tasks stage(int count, double seconds) {
    return new Tasks(count, index -> seconds);
  }

  Tasks stage(int count, IntToDoubleFunction seconds) {
    return new Tasks(count, seconds);
  }

  ObservedRun end() {
    return end(settings(executors, slotsEach));
  }

  ObservedRun end(DagSettings settings) {
    List<Executor> all = new ArrayList<>();
    for (int i = 0; i < executors; i++) {
      long endMs = Math.min(nowMs, endsMs[i]);
      all.add(
          new Executor(
              "e" + i, "h" + i, slotsEach, null, startsMs[i], endMs, Failure.NONE, 0, null, null));
    }
    return new ObservedRun(new Dag(nowMs, stages, all, caches), settings);
  }

  /** A stage's tasks, each of which reads 128 MB of files unless told otherwise. */
  final class Tasks {
    private final int count;
    private final IntToDoubleFunction seconds;
    private IntToDoubleFunction mb = index -> 128;
    private Partitioning partitioning = Partitioning.FILE_SPLITS;
    private long submitMs = nowMs;
    private long fetchWaitMs;
    private long gcMs;
    private long heldMb;
    private long spilledMb;
    private int keepOneIn = 1;
    private int succeeding = Integer.MAX_VALUE;

    private Tasks(int count, IntToDoubleFunction seconds) {
      this.count = count;
      this.seconds = seconds;
    }

    Tasks reading(Partitioning how, IntToDoubleFunction eachMb) {
      partitioning = how;
      mb = eachMb;
      return this;
    }

    Tasks besideThePrevious() {
      submitMs = stages.get(stages.size() - 1).submitMs();
      return this;
    }

    Tasks waitingForFetches(long waitSeconds) {
      fetchWaitMs = 1000 * waitSeconds;
      return this;
    }

    Tasks collecting(long gcSeconds) {
      gcMs = 1000 * gcSeconds;
      return this;
    }

    Tasks holding(long held, long spilled) {
      heldMb = held;
      spilledMb = spilled;
      return this;
    }

    Tasks sampled(int oneIn) {
      keepOneIn = oneIn;
      return this;
    }

    /** The attempts after so many are killed. */
    Tasks succeeding(int first) {
      succeeding = first;
      return this;
    }

    MadeUpRun run() {
      List<Task> tasks = new ArrayList<>();
      TaskTotals succeeded = TaskTotals.NONE;
      TaskTotals wasted = TaskTotals.NONE;
      long finishMs = submitMs;
      for (int i = 0; i < count; i++) {
        int slot = 0;
        for (int other = 1; other < freeMs.length; other++) {
          slot = launchMs(other) < launchMs(slot) ? other : slot;
        }
        long launchMs = launchMs(slot);
        TaskTotals its = metrics(i, warm[slot] ? 0 : coldMs);
        warm[slot] = true;
        freeMs[slot] = launchMs + its.durationMs();
        finishMs = Math.max(finishMs, freeMs[slot]);
        boolean won = i < succeeding;
        succeeded = won ? succeeded.plus(its) : succeeded;
        wasted = won ? wasted : wasted.plus(its);
        if (i % keepOneIn == 0) {
          tasks.add(
              new Task(i, slot / slotsEach, launchMs, keepOneIn, won, !won, Failure.NONE, its));
        }
      }
      int id = stages.size();
      stages.add(
          new Stage(
              id,
              0,
              "step" + id,
              "step",
              id,
              List.of(),
              submitMs,
              finishMs,
              succeeding > 0 ? Stage.Status.SUCCEEDED : Stage.Status.FAILED,
              partitioning,
              count,
              succeeded,
              wasted,
              tasks,
              caches.stream().map(Cache::id).toList(),
              null));
      nowMs = Math.max(nowMs, finishMs);
      return MadeUpRun.this;
    }

    private long launchMs(int slot) {
      long ms = Math.max(submitMs, Math.max(freeMs[slot], startsMs[slot / slotsEach]));
      return ms < endsMs[slot / slotsEach] ? ms : Long.MAX_VALUE;
    }

    private TaskTotals metrics(int index, long loadMs) {
      long runMs = Math.round(1000 * seconds.applyAsDouble(index));
      long bytes = Math.round(mb.applyAsDouble(index) * MB);
      long input = partitioning == Partitioning.FILE_SPLITS ? bytes : 0;
      return new TaskTotals(
          1,
          runMs + loadMs,
          runMs,
          0,
          gcMs,
          loadMs,
          fetchWaitMs,
          input,
          0,
          bytes - input,
          0,
          0,
          0,
          spilledMb * MB,
          spilledMb * MB / 4,
          heldMb * MB);
    }
  }
}
