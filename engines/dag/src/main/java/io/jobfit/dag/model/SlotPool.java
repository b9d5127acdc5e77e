package io.jobfit.dag.model;

/**
 * The executors of one simulated run, and when their slots are free. Stages take slots first come,
 * first served. Slots are handled in groups, so a run costs the same on any number of them.
 */
final class SlotPool {
  private static final int ARRIVAL_GROUPS = 8;

  private final Allocation allocation;
  private final ExecutorSupply supply;
  private final int slotsEach;
  private final int most;
  private final boolean reused;
  private final TimedCounts freeSlots = new TimedCounts();
  private final TimedCounts idleExecutors = new TimedCounts();
  private int held;
  private int peak;
  private int kept;
  private double executorMs;
  private double busyUntilMs;

  // The slots that the latest offer found.
  private int slots;
  private int freeAtOnce;
  private double meanStartMs;
  private double lastStartMs;

  /**
   * With no more executors than the cluster will give. One that is not reused costs nothing between
   * tasks.
   */
  SlotPool(Allocation allocation, int slotsEach, ExecutorSupply supply, int most, boolean reused) {
    this.reused = reused;
    this.allocation = allocation;
    this.supply = supply;
    this.slotsEach = slotsEach;
    this.most = most;
    this.kept = allocation.min();
    long initial = allocation.initial();
    int groups = (int) Math.min(ARRIVAL_GROUPS, initial);
    for (int i = 0; i < groups; i++) {
      add(
          supply.arrivalMs((i + 0.5) / groups),
          (int) (initial * (i + 1) / groups - initial * i / groups));
    }
  }

  /** Finds the slots that come free while a stage still has tasks to launch. */
  void offer(double readyMs, int tasks, double taskMs, double warmUpMs) {
    freeSlots.mergeBy(readyMs);
    if (allocation.isDynamic()) {
      releaseIdle(readyMs);
    }
    double lastLaunchMs = find(readyMs, tasks, taskMs, warmUpMs);
    if (allocation.isDynamic()) {
      double busy = readyMs < busyUntilMs ? (double) held * slotsEach - freeAtOnce : 0;
      int wanted = (int) Math.min(most, Math.ceil((tasks + busy) * allocation.ratio() / slotsEach));
      double askMs = readyMs + allocation.backlogMs();
      for (long step = 1; held < wanted && askMs < lastLaunchMs; step *= 2) {
        add(askMs + supply.startMs(), (int) Math.min(step, wanted - held));
        askMs += allocation.backlogMs();
        lastLaunchMs = find(readyMs, tasks, taskMs, warmUpMs);
      }
    }
  }

  /**
   * Gives the stage the slots of the last offer. One works to its end, and the rest share alike.
   */
  void occupy(double workMs, double endMs, int executors) {
    freeSlots.removeEarliest(slots);
    freeSlots.add(endMs, 1);
    busyUntilMs = Math.max(busyUntilMs, endMs);
    double restMs =
        meanStartMs + Math.max(0, workMs - (endMs - meanStartMs)) / Math.max(1, slots - 1);
    restMs = Math.min(endMs, Math.max(lastStartMs, restMs));
    freeSlots.add(restMs, slots - 1L);
    if (allocation.isDynamic()) {
      idleExecutors.add(restMs, idleExecutors.removeLatestBefore(restMs, executors));
      idleExecutors.add(endMs, idleExecutors.removeLatestBefore(endMs, 1));
    }
  }

  /** Executors that hold cached data are not released. */
  void keep(int executors) {
    kept = Math.max(kept, executors);
  }

  /** Ends the run, and returns the sum of its executors' lifetimes. */
  double close(double endMs) {
    if (allocation.isDynamic()) {
      releaseIdle(endMs);
    }
    for (int i = 0; i < idleExecutors.size(); i++) {
      executorMs += idleExecutors.count(i) * Math.max(reused ? endMs : 0, idleExecutors.time(i));
    }
    return executorMs;
  }

  int slots() {
    return slots;
  }

  /** How many slots were free when the stage was ready. */
  int freeAtOnce() {
    return freeAtOnce;
  }

  double meanStartMs() {
    return meanStartMs;
  }

  double lastStartMs() {
    return lastStartMs;
  }

  int held() {
    return held;
  }

  int peak() {
    return peak;
  }

  /** Returns when the last task is launched. */
  private double find(double readyMs, int tasks, double taskMs, double warmUpMs) {
    slots = 0;
    freeAtOnce = (int) Math.min(Integer.MAX_VALUE, freeSlots.countBy(readyMs));
    double startsMs = 0;
    double lastLaunchMs = Double.POSITIVE_INFINITY;
    for (int i = 0;
        i < freeSlots.size() && freeSlots.time(i) < lastLaunchMs && slots < tasks;
        i++) {
      int more = (int) Math.min(freeSlots.count(i), tasks - slots);
      lastStartMs = Math.max(readyMs, freeSlots.time(i));
      startsMs += more * lastStartMs;
      slots += more;
      meanStartMs = startsMs / slots;
      lastLaunchMs =
          slots == tasks
              ? lastStartMs
              : meanStartMs + warmUpMs + Math.floorDiv(tasks - 1, slots) * taskMs;
    }
    return lastLaunchMs;
  }

  private void add(double atMs, int executors) {
    freeSlots.add(atMs, (long) executors * slotsEach);
    idleExecutors.add(atMs, executors);
    executorMs -= atMs * executors;
    held += executors;
    peak = Math.max(peak, held);
  }

  private void releaseIdle(double nowMs) {
    while (held > kept && idleExecutors.time(0) + allocation.idleTimeoutMs() < nowMs) {
      int leaving = (int) Math.min(idleExecutors.count(0), held - kept);
      executorMs += leaving * (idleExecutors.time(0) + (reused ? allocation.idleTimeoutMs() : 0));
      idleExecutors.removeEarliest(leaving);
      freeSlots.removeEarliest((long) leaving * slotsEach);
      held -= leaving;
    }
  }
}
