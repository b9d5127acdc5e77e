package io.jobfit.core.schedule;

import io.jobfit.core.settings.Side;
import java.util.ArrayList;
import java.util.List;

/** The state of one job in a simulation. */
final class RunningJob {
  /** Hadoop gives reducers at most this share of the pool while maps wait. */
  private static final double RAMP_UP_LIMIT = 0.5;

  /** While reducers are still to come, the maps' progress is looked at about this often. */
  private static final int LOOKS = 8;

  final int position;
  final Workload.Entry entry;
  final JobLoad load;
  final Lane maps;
  final Lane reduces;

  /** The reducers that have done what they can before the last map ends. */
  final List<Group> stalled = new ArrayList<>();

  private final int mapsBeforeReduces;

  double launch = Double.NaN;
  double mapsEnd;
  double finish = Lane.NEVER;

  RunningJob(int position, Workload.Entry entry, boolean grouped) {
    this.position = position;
    this.entry = entry;
    this.load = entry.load();
    this.maps = new Lane(this, Side.MAP, load.maps(), load.delays().mapRamp(), grouped);
    this.reduces = new Lane(this, Side.REDUCE, load.reduces(), load.delays().reduceRamp(), grouped);
    this.mapsBeforeReduces = (int) Math.ceil(load.slowstart() * load.maps().count() - 1e-6);
  }

  void launch(double now) {
    launch = now;
    mapsEnd = now + load.delays().firstGrant();
    maps.opensAt = mapsEnd;
    if (mapsBeforeReduces == 0) {
      reduces.opensAt = mapsEnd;
    }
  }

  void mapsEnded(double now) {
    mapsEnd = now;
    if (reduces.opensAt == Lane.NEVER
        && maps.passed() >= mapsBeforeReduces
        && (mapsBeforeReduces < maps.load.count() || maps.done())) {
      reduces.opensAt = now + load.delays().reduceGrant();
    }
  }

  /** The share of a shared pool that reducers may hold now. A map must always fit beside them. */
  double reducersLimit() {
    if (maps.waiting() == 0) {
      return 1;
    }
    double done = maps.passed() / (double) maps.load.count();
    double unneeded = 1 - (maps.load.count() - maps.finished) * maps.footprint;
    return Math.min(Math.max(Math.min(done, RAMP_UP_LIMIT), unneeded), 1 - maps.footprint);
  }

  int longestRow(Lane lane) {
    if (lane.side == Side.REDUCE) {
      return maps.done() ? Integer.MAX_VALUE : 1;
    }
    boolean reducersComing =
        reduces.waiting() > 0
            && load.slowstart() < 1
            && maps.finished < maps.load.count() * Math.max(RAMP_UP_LIMIT, load.slowstart());
    return reducersComing ? maps.load.count() / maps.load.slots() / LOOKS : Integer.MAX_VALUE;
  }

  double held() {
    return maps.holdingRoom * maps.footprint + reduces.holdingRoom * reduces.footprint;
  }

  Schedule schedule() {
    return new Schedule(launch, mapsEnd, finish, maps.heldSeconds, reduces.heldSeconds);
  }
}
