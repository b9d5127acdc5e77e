package io.jobfit.mapreduce.schedule;

/** When one side of a job may next be given containers. Each node grants one in a heartbeat. */
final class HeartbeatAllocator {
  static final double NEVER = Double.POSITIVE_INFINITY;

  private final double ramp;
  private final int nodes;
  private int granted;

  double opensAt = NEVER;

  /** A ramp of 0 grants any number at once. */
  HeartbeatAllocator(double ramp, int nodes) {
    this.ramp = ramp;
    this.nodes = nodes;
  }

  /** How many containers can be granted in this heartbeat and the next so many seconds. */
  int left(double now, double seconds) {
    if (ramp == 0) {
      return Integer.MAX_VALUE;
    }
    int taken = now >= opensAt + ramp ? 0 : granted;
    return (int) ((seconds < ramp ? 1 : Math.ceil(seconds / ramp)) * nodes - taken);
  }

  /** Takes these containers. Returns how long the mean one is waited for. */
  double grant(double now, int containers) {
    if (ramp == 0) {
      return 0;
    }
    if (now >= opensAt + ramp) {
      opensAt = now;
      granted = 0;
    }
    granted += containers;
    if (granted < nodes) {
      return 0;
    }
    double wait = Math.floorDiv(granted - 1, nodes) * ramp / 2;
    opensAt += Math.floorDiv(granted, nodes) * ramp;
    granted %= nodes;
    return wait;
  }

  /** The least time between two tasks in one of so many containers, if all are always wanted. */
  double minReuseSeconds(int containers) {
    return containers * ramp / nodes;
  }
}
