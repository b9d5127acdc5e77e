package io.jobfit.mapreduce.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The maps or the reducers in a {@link FastSimulation}. Ends are on its clock of progress. */
final class TaskWaves {
  /** Ends are merged to about so many in a stage. */
  private static final int TICKS_PER_STAGE = 40;

  /** With fewer, containers would fall into step, and all start the last wave together. */
  private static final int LEAST_TICKS_PER_WAVE = 4;

  /** Up to so many tasks each keep their own time. More start side by side as one. */
  private static final int MOST_PIECES = 400;

  /** With fewer pieces than this in a wave, tasks also follow each other as one, in rows. */
  private static final int LEAST_PIECES_PER_WAVE = 6;

  final TaskLoad load;
  final HeartbeatAllocator allocator;
  final double footprint;
  final double use;
  final double knee;

  private final JobLoad job;
  private final int width;
  private final boolean inRows;
  private final double scatter;
  private final double tickSeconds;
  private final List<EarlyReducers> early = new ArrayList<>();
  private final TaskEndQueue ends;
  private TaskEndQueue.@Nullable End first;
  private int pieces;

  /** The end of the task that ends last, which merging would hide. */
  private double lastEnd;

  /** Whether they can do only a part of their work, until the last map ends. */
  private boolean waitForMaps;

  int started;
  int finished;
  int containersInUse;
  double busy;
  double nextEnd = HeartbeatAllocator.NEVER;

  /** Reducers that started before the last map ended. */
  private record EarlyReducers(int count, double pause, double lateSeconds) {}

  /**
   * Makes a side.
   *
   * @param mapTick for reducers, the tick of the maps that they wait for; 0 for the maps
   */
  TaskWaves(JobLoad job, TaskLoad load, double ramp, double mapTick) {
    int atOnce = Math.max(1, Math.min(load.slots(), load.count()));
    int byCount = 1 + Math.max(0, load.count() - 1) / MOST_PIECES;
    int byWave = 1 + (atOnce - 1) / LEAST_PIECES_PER_WAVE;
    this.job = job;
    this.load = load;
    this.allocator = new HeartbeatAllocator(ramp, job.nodes());
    this.footprint = 1.0 / load.slots();
    this.use = load.contention().use();
    this.knee = load.contention().knee();
    this.width = Math.min(byCount, byWave);
    this.inRows = byCount > byWave;
    this.scatter = width > 1 ? load.spread().scatter(width) : 0;
    double turn =
        Math.max(load.seconds() + job.delays().regrant(), allocator.minReuseSeconds(atOnce));
    double longest = load.count() > 0 ? load.longestSeconds(0) : 0;
    double stage = Math.max(longest, turn * load.count() / atOnce);
    this.tickSeconds =
        1e-6 + Math.min(stage / TICKS_PER_STAGE, Math.max(longest, turn) / LEAST_TICKS_PER_WAVE);

    this.waitForMaps = mapTick > 0;
    this.ends = new TaskEndQueue(waitForMaps ? mapTick : tickSeconds);
  }

  double tickSeconds() {
    return tickSeconds;
  }

  int waiting() {
    return load.count() - started;
  }

  /** As {@link TaskLane#passed}. */
  int passed() {
    return Math.max(finished, started - containersInUse);
  }

  boolean done() {
    return finished == load.count() && nextEnd == HeartbeatAllocator.NEVER;
  }

  /** The containers whose time is charged for. A reducer keeps one while it waits. */
  double charged() {
    return waitForMaps ? started : busy;
  }

  /**
   * Starts tasks in as much of this capacity as the heartbeats allow.
   *
   * @param rowLimit the most tasks to run in one container between scheduling decisions
   */
  void start(double now, double progress, double slowdown, int capacity, int rowLimit) {
    int granted = allocator.left(now, (waitForMaps ? 0 : tickSeconds) * slowdown);
    int containers = Math.min(Math.min(capacity, waiting()), granted);
    double wait = allocator.grant(now, containers);
    double from = wait == 0 ? progress : progress + wait / slowdown;
    int row = inRows && started >= load.slots() ? load.row(waiting(), rowLimit) : 1;
    ends.advanceTo(progress);
    containersInUse += containers;
    if (row > 1) {
      startRows(from, slowdown, containers, row);
    } else if (width == 1 && !waitForMaps && load.spread().alike(started) == 1) {
      startEach(from, containers);
    } else {
      startOnce(from, containers);
    }
    refreshNextEnd();
  }

  private void startEach(double from, int containers) {
    int last = started + containers;
    ends.addEach(from, load, started, last);
    // A task cannot be the last to end if one that starts later is longer.
    if (load.spread().longestFrom(started) < last) {
      for (int task = started; task < last; task++) {
        double due = from + load.spread().sum(task, task + 1) * load.seconds();
        lastEnd = due > lastEnd ? due : lastEnd;
      }
    }
    busy += containers;
    started = last;
  }

  private void startOnce(double from, int containers) {
    TaskTimeSpread spread = load.spread();
    int last = started + containers;
    double before = spread.upTo(started);
    busy += containers;
    for (int task = started; task < last; ) {
      int alike = spread.alike(task);
      int count = Math.min(Math.max(width, alike), last - task);
      double after = spread.upTo(task + count);
      double seconds = (count == 1 ? after - before : (after - before) / count) * load.seconds();
      if (count > alike) {
        seconds = unlike(from, task, count, seconds);
      }
      begin(from, seconds, count);
      before = after;
      task += count;
    }
    started = last;
  }

  /** Pieces differ as their tasks would have, and none outlasts the longest task that is left. */
  private double unlike(double from, int first, int count, double mean) {
    double longest = Math.max(mean, load.longestSeconds(first));
    if (load.spread().longestFrom(first) < first + count) {
      if (waitForMaps) {
        early.add(
            new EarlyReducers(
                0, from + longest * job.earlyShare(), longest * (1 - job.earlyShare())));
      } else {
        lastEnd = Math.max(lastEnd, from + longest);
      }
    }
    return Math.min(longest, TaskTimeSpread.scattered(mean, scatter * load.seconds(), pieces++));
  }

  private void begin(double from, double seconds, int count) {
    if (waitForMaps) {
      double pause = from + seconds * job.earlyShare();
      early.add(new EarlyReducers(count, pause, seconds * (1 - job.earlyShare())));
      ends.add(pause, count, 0, count);
    } else {
      end(from + seconds, count, count, count);
    }
  }

  private void startRows(double from, double slowdown, int containers, int row) {
    double turn = allocator.minReuseSeconds(load.slots()) / slowdown;
    double regrant = job.delays().regrant() / slowdown;
    double deviation = scatter * Math.sqrt(row) * load.seconds();
    for (int left = containers; left > 0; left -= width) {
      int count = Math.min(width, left);
      double mean = load.spread().sum(started, started + count * row) / count * load.seconds();
      double work = TaskTimeSpread.scattered(mean, deviation, pieces++);
      double seconds = work + (row - 1) * Math.max(regrant, turn - work / row);
      double working = seconds > 0 ? count * work / seconds : count;
      end(from + seconds, count, count * row, working);
      busy += working;
      started += count * row;
    }
  }

  private void end(double due, int containers, int tasks, double working) {
    ends.add(due, containers, tasks, working);
    if (due > lastEnd) {
      lastEnd = due;
    }
  }

  /** Ends the tasks that are due, and returns the containers that they give up. */
  int end(double progress) {
    TaskEndQueue.End ending = first;
    if (ending == null) {
      nextEnd = HeartbeatAllocator.NEVER;
      return 0;
    }
    int freed = waitForMaps ? 0 : ending.containers;
    finished += ending.tasks;
    busy -= ending.busy;
    ends.remove(ending);
    refreshNextEnd();
    if (finished == load.count() && lastEnd > progress + 1e-9) {
      nextEnd = lastEnd;
    }
    return freed;
  }

  private void refreshNextEnd() {
    first = ends.first();
    nextEnd = first == null ? HeartbeatAllocator.NEVER : first.due;
  }

  /** The last map has ended, so the early reducers do the rest of their work. */
  void release(double progress) {
    waitForMaps = false;
    busy = started;
    ends.restart(tickSeconds);
    ends.advanceTo(progress);
    for (EarlyReducers reducers : early) {
      double due = Math.max(progress, reducers.pause()) + reducers.lateSeconds();
      if (reducers.count() > 0) {
        end(due, reducers.count(), reducers.count(), reducers.count());
      } else {
        lastEnd = Math.max(lastEnd, due);
      }
    }
    refreshNextEnd();
  }
}
