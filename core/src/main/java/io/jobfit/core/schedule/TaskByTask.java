package io.jobfit.core.schedule;

/**
 * Simulates a job one task at a time.
 *
 * <p>All working tasks slow down together as the nodes fill, so their ends are kept on a second
 * clock, {@code progress}, which runs slower than real time by the present slowdown.
 */
public final class TaskByTask {
  private static final double TINY = 1e-9;
  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final int MAP = -1;
  private static final int REDUCE = -2;

  private final JobLoad job;
  private final Lane maps;
  private final Lane reduces;

  /**
   * By progress: {@code MAP}, {@code REDUCE}, or the index of a reducer that ends its early work.
   */
  private final EventQueue ends = new EventQueue();

  /** By real time: when the room of a finished {@code MAP} or {@code REDUCE} comes back. */
  private final EventQueue returns = new EventQueue();

  /** The reducers that wait for the last map. */
  private final EventQueue waiting = new EventQueue();

  private double now;
  private double progress;
  private double mapsEnd;

  /** The state of one side's tasks. */
  private final class Lane {
    final TaskLoad load;
    final double ramp;
    double opensAt = NEVER;
    int grantsThisBeat;
    int started;
    int working;
    int finished;
    int holdingRoom;
    double heldSeconds;

    Lane(TaskLoad load, double ramp) {
      this.load = load;
      this.ramp = ramp;
    }

    boolean asking() {
      return started < load.count() && opensAt <= now + TINY;
    }

    double nextOpening() {
      return started < load.count() && opensAt > now + TINY ? opensAt : NEVER;
    }

    double poolShare(int more) {
      return (holdingRoom + more) / (double) load.slots();
    }

    double seconds(int index) {
      return load.seconds() * load.spread().sum(index, index + 1);
    }

    /** Each node grants one container in a beat. */
    int start() {
      if (now >= opensAt + ramp) {
        opensAt = now;
        grantsThisBeat = 0;
      }
      if (++grantsThisBeat == job.nodes()) {
        opensAt += ramp;
        grantsThisBeat = 0;
      }
      working++;
      holdingRoom++;
      return started++;
    }
  }

  private TaskByTask(JobLoad job) {
    this.job = job;
    this.maps = new Lane(job.maps(), job.delays().mapRamp());
    this.reduces = new Lane(job.reduces(), job.delays().reduceRamp());
  }

  public static Schedule run(JobLoad job) {
    return new TaskByTask(job).run();
  }

  private Schedule run() {
    now = job.delays().firstGrant();
    mapsEnd = now;
    maps.opensAt = now;
    if (job.mapsBeforeReduces() == 0) {
      reduces.opensAt = now;
    }
    while (!mapsDone() || reduces.finished < job.reduces().count()) {
      startWhatFits();
      advance();
    }
    return new Schedule(
        mapsEnd, now + job.delays().commit(), maps.heldSeconds, reduces.heldSeconds);
  }

  /** Reducers go first, as Hadoop asks for them at a higher priority. */
  private void startWhatFits() {
    while (true) {
      if (reduces.asking() && fits(reduces, maps) && leavesRoomForMaps()) {
        int index = reduces.start();
        if (mapsDone()) {
          ends.add(progress + reduces.seconds(index), REDUCE);
        } else {
          ends.add(progress + reduces.seconds(index) * job.earlyShare(), index);
        }
      } else if (maps.asking() && fits(maps, reduces)) {
        ends.add(progress + maps.seconds(maps.start()), MAP);
      } else {
        return;
      }
    }
  }

  private boolean fits(Lane lane, Lane other) {
    return lane.poolShare(1) + (job.sharedPool() ? other.poolShare(0) : 0) <= 1 + TINY;
  }

  private boolean leavesRoomForMaps() {
    if (!job.sharedPool() || maps.started == job.maps().count()) {
      return true;
    }
    double done = maps.finished / (double) job.maps().count();
    double unneeded = 1 - (job.maps().count() - maps.finished) / (double) job.maps().slots();
    double limit = Math.max(Math.min(done, JobLoad.RAMP_UP_LIMIT), unneeded);
    return reduces.poolShare(1) <= Math.min(limit, 1 - 1.0 / job.maps().slots()) + TINY;
  }

  private void advance() {
    double slowdown = job.slowdown(maps.working, reduces.working);
    double nextEnd = now + (ends.firstTime() - progress) * slowdown;
    double nextGrant =
        Math.min(returns.firstTime(), Math.min(maps.nextOpening(), reduces.nextOpening()));
    double next = Math.min(nextEnd, nextGrant);
    if (!Double.isFinite(next)) {
      throw new IllegalStateException("The schedule cannot go on: " + job);
    }
    maps.heldSeconds += (maps.started - maps.finished) * (next - now);
    reduces.heldSeconds += (reduces.started - reduces.finished) * (next - now);
    progress += (next - now) / slowdown;
    now = next;
    if (nextEnd <= nextGrant) {
      end(ends.removeFirst());
    } else if (returns.firstTime() <= now) {
      (returns.removeFirst() == MAP ? maps : reduces).holdingRoom--;
    }
  }

  private void end(int event) {
    if (event >= 0) {
      reduces.working--;
      waiting.add(0, event);
    } else {
      Lane lane = event == MAP ? maps : reduces;
      lane.working--;
      lane.finished++;
      returns.add(now + job.delays().regrant(), event);
    }
    if (event == MAP) {
      mapsEnd = now;
      if (maps.finished == job.mapsBeforeReduces()) {
        reduces.opensAt = now + job.delays().reduceGrant();
      }
    }
    while (mapsDone() && !waiting.isEmpty()) {
      reduces.working++;
      ends.add(progress + reduces.seconds(waiting.removeFirst()) * (1 - job.earlyShare()), REDUCE);
    }
  }

  private boolean mapsDone() {
    return maps.finished == job.maps().count();
  }
}
