package io.jobfit.mapreduce.schedule;

import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;

/** The state of one job in a simulation. */
final class RunningJob {

  final int position;
  final ClusterWorkload.JobEntry entry;
  final JobLoad load;
  final TaskLane maps;
  final TaskLane reduces;

  /** The reducers that have done what they can before the last map ends. */
  final List<TaskGroup> stalled = new ArrayList<>();

  private final int mapsBeforeReduces;

  double launch = Double.NaN;
  double mapsEnd;
  double finish = HeartbeatAllocator.NEVER;

  RunningJob(int position, ClusterWorkload.JobEntry entry, boolean grouped) {
    this.position = position;
    this.entry = entry;
    this.load = entry.load();
    this.maps = new TaskLane(this, TaskType.MAP, load.maps(), load.delays().mapRamp(), grouped);
    this.reduces =
        new TaskLane(this, TaskType.REDUCE, load.reduces(), load.delays().reduceRamp(), grouped);
    this.mapsBeforeReduces = load.mapsBeforeReduces();
  }

  void launch(double now) {
    launch = now;
    mapsEnd = now + load.delays().firstGrant();
    maps.allocator.opensAt = mapsEnd;
    if (mapsBeforeReduces == 0) {
      reduces.allocator.opensAt = mapsEnd;
    }
  }

  void mapsEnded(double now) {
    mapsEnd = now;
    if (reduces.allocator.opensAt == HeartbeatAllocator.NEVER
        && maps.passed() >= mapsBeforeReduces
        && (mapsBeforeReduces < maps.load.count() || maps.done())) {
      reduces.allocator.opensAt = now + load.delays().reduceGrant();
    }
  }

  double reducersLimit() {
    return load.reducersLimit(maps.started, maps.passed(), maps.containersInUse);
  }

  int longestRow(TaskLane lane, double now) {
    if (lane.side == TaskType.REDUCE) {
      return maps.done() ? Integer.MAX_VALUE : 1;
    }
    return load.longestMapRow(maps.started, reduces.waiting(), reduces.allocator.opensAt <= now);
  }

  double poolShare() {
    return maps.containersInUse * maps.footprint + reduces.containersInUse * reduces.footprint;
  }

  Schedule schedule() {
    return new Schedule(launch, mapsEnd, finish, maps.containerSeconds, reduces.containerSeconds);
  }
}
