package io.jobfit.mapreduce.schedule;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * The rules of {@link Simulation} for one job alone, quick enough to search with. Tasks keep their
 * own times, but those that end at nearly the same moment are handled as one.
 */
final class FastSimulation {
  private static final double TINY = 1e-9;

  private final JobLoad job;
  private final TaskWaves maps;
  private final TaskWaves reduces;
  private final int mapsBeforeReduces;
  private final Queue<ReleasedContainers> returning = new ArrayDeque<>();

  private double now;
  private double progress;
  private double slowdown = 1;
  private double nextOpening;
  private double mapsEnd = HeartbeatAllocator.NEVER;
  private double mapSeconds;
  private double reduceSeconds;

  /** Containers, and when they can be granted again. */
  private record ReleasedContainers(double due, TaskWaves side, int containers) {}

  FastSimulation(JobLoad job) {
    this.job = job;
    this.maps = new TaskWaves(job, job.maps(), job.delays().mapRamp(), 0);
    this.reduces = new TaskWaves(job, job.reduces(), job.delays().reduceRamp(), maps.tickSeconds());
    this.mapsBeforeReduces = job.mapsBeforeReduces();
  }

  Schedule run() {
    now = job.delays().firstGrant();
    maps.allocator.opensAt = now;
    if (mapsBeforeReduces == 0) {
      reduces.allocator.opensAt = now;
    }
    while (mapsRun() || !reduces.done()) {
      if (mapsRun() && maps.done()) {
        mapsEnd = now;
        reduces.release(progress);
      } else {
        grant();
        advance();
      }
    }
    return new Schedule(0, mapsEnd, now + job.delays().commit(), mapSeconds, reduceSeconds);
  }

  private boolean mapsRun() {
    return mapsEnd == HeartbeatAllocator.NEVER;
  }

  /** Reducers come first, and in a shared pool capacity is reserved for one that is due. */
  private void grant() {
    nextOpening = HeartbeatAllocator.NEVER;
    boolean saved = false;
    if (isOpen(reduces)) {
      int allowed = allowedReducers();
      int capacity = Math.min(allowed, capacity(reduces, maps));
      if (capacity > 0) {
        reduces.start(now, progress, slowdown, capacity, mapsRun() ? 1 : Integer.MAX_VALUE);
      }
      saved = (capacity == 0 || isOpen(reduces)) && allowed > capacity && job.sharedPool();
    }
    if (!saved && isOpen(maps)) {
      int capacity = capacity(maps, reduces);
      if (capacity > 0) {
        maps.start(
            now,
            progress,
            slowdown,
            capacity,
            job.longestMapRow(maps.started, reduces.waiting(), reduces.allocator.opensAt <= now));
        if (maps.waiting() == 0) {
          // That lifts the limit on reducers.
          grant();
        } else if (maps.allocator.opensAt > now + TINY) {
          openAt(maps.allocator.opensAt);
        }
      }
    }
  }

  private boolean isOpen(TaskWaves side) {
    if (side.waiting() == 0) {
      return false;
    }
    if (side.allocator.opensAt > now + TINY) {
      openAt(side.allocator.opensAt);
      return false;
    }
    return true;
  }

  private void openAt(double time) {
    if (time < nextOpening) {
      nextOpening = time;
    }
  }

  private int allowedReducers() {
    if (!job.sharedPool() || !mapsRun()) {
      return Integer.MAX_VALUE;
    }
    double share = job.reducersLimit(maps.started, maps.passed(), maps.containersInUse);
    return reduces.load.fitting(share - reduces.containersInUse * reduces.footprint);
  }

  private int capacity(TaskWaves side, TaskWaves other) {
    double taken = job.sharedPool() ? other.containersInUse * other.footprint : 0;
    return side.load.fitting(1 - taken - side.containersInUse * side.footprint);
  }

  private void advance() {
    slowdown =
        Contention.slowdownOfAll(
            maps.busy + reduces.busy,
            maps.busy * maps.use + reduces.busy * reduces.use,
            maps.busy * maps.knee + reduces.busy * reduces.knee,
            job.nodes());
    TaskWaves ending = maps.nextEnd <= reduces.nextEnd ? maps : reduces;
    double untilEnd = (ending.nextEnd - progress) * slowdown;
    // Containers that nobody may ask for yet need no event.
    ReleasedContainers back =
        maps.waiting() > 0 || reduces.allocator.opensAt <= now + TINY ? returning.peek() : null;
    double untilGrant = (back == null || nextOpening < back.due() ? nextOpening : back.due()) - now;
    if (untilEnd <= untilGrant) {
      pass(untilEnd);
      progress = ending.nextEnd;
      end(ending);
    } else {
      pass(untilGrant);
      progress += untilGrant / slowdown;
    }
    takeBack();
  }

  private void takeBack() {
    ReleasedContainers back = returning.peek();
    while (back != null && back.due() <= now + TINY) {
      back.side().containersInUse -= returning.remove().containers();
      back = returning.peek();
    }
  }

  private void pass(double seconds) {
    if (!(seconds < HeartbeatAllocator.NEVER)) {
      throw new IllegalStateException("The schedule cannot go on: " + job);
    }
    now += seconds;
    mapSeconds += maps.charged() * seconds;
    reduceSeconds += reduces.charged() * seconds;
  }

  private void end(TaskWaves side) {
    int freed = side.end(progress);
    if (freed > 0 && maps.waiting() + reduces.waiting() > 0) {
      returning.add(new ReleasedContainers(now + job.delays().regrant(), side, freed));
    }
    if (reduces.allocator.opensAt == HeartbeatAllocator.NEVER
        && maps.passed() >= mapsBeforeReduces
        && (mapsBeforeReduces < maps.load.count() || maps.done())) {
      reduces.allocator.opensAt = now + job.delays().reduceGrant();
    }
  }
}
