package io.jobfit.mapreduce.schedule;

import io.jobfit.mapreduce.settings.TaskType;

/** The state of one job's maps or reducers in a simulation. */
final class TaskLane {

  /** Grouping splits a wave into about this many groups. */
  private static final int GROUPS_PER_WAVE = 8;

  /** So few tasks are followed one by one anyway. */
  private static final int FEW = 6;

  final RunningJob job;
  final TaskType side;
  final TaskLoad load;

  /** The share of the pool that one task takes. */
  final double footprint;

  final double use;

  final HeartbeatAllocator allocator;

  private final int groupWidth;
  private final double scatter;
  private final boolean grouped;

  private int groups;
  private double stragglerSeconds;

  int started;
  int finished;
  int stragglers;
  int containersInUse;
  double containerSeconds;

  TaskLane(RunningJob job, TaskType side, TaskLoad load, double ramp, boolean mayGroup) {
    this.job = job;
    this.side = side;
    this.load = load;
    this.allocator = new HeartbeatAllocator(ramp, job.load.nodes());
    this.footprint = 1.0 / load.slots();
    this.use = load.contention().use();
    this.grouped = mayGroup && load.count() > FEW;
    this.groupWidth =
        grouped ? Math.floorDiv(Math.min(load.slots(), load.count()) - 1, GROUPS_PER_WAVE) + 1 : 1;
    this.scatter = groupWidth > 1 ? load.spread().scatter(groupWidth) : 0;
  }

  int waiting() {
    return load.count() - started;
  }

  /**
   * The finished tasks. Those in a row count at its start, which offsets that it cannot be cut
   * short.
   */
  int passed() {
    return Math.max(finished, started - containersInUse);
  }

  boolean done() {
    return finished == load.count() && stragglers == 0;
  }

  /**
   * Starts a group within this capacity, and sets its {@code due} to the work that it takes.
   *
   * @param longestRow the most tasks to run in one container between scheduling decisions
   */
  TaskGroup start(double now, int capacity, int longestRow, double slowdown) {
    int width = Math.min(Math.min(groupWidth, capacity), waiting());
    int row = grouped && started >= load.slots() ? load.row(waiting(), longestRow) : 1;
    double mean = load.spread().sum(started, started + width * row) / width;
    double weight = TaskTimeSpread.scattered(mean, scatter * Math.sqrt(row), groups++);
    if (width > 1 && row == 1) {
      weight = withLongest(width, mean, weight);
    }
    double work = weight * load.seconds();
    double gaps = 0;
    if (row > 1) {
      double perGrant = allocator.minReuseSeconds(load.slots());
      gaps =
          (row - 1)
              * Math.max(job.load.delays().regrant() / slowdown, perGrant / slowdown - work / row);
    }
    TaskGroup group =
        new TaskGroup(
            this,
            started,
            width,
            width * row,
            now,
            row == 1 ? width : width * work / (work + gaps));
    group.due = work + gaps + allocator.grant(now, width) / slowdown;
    started += group.tasks;
    containersInUse += width;
    return group;
  }

  /** No group outlasts the longest task that is left, whose end its own group records. */
  private double withLongest(int width, double mean, double weight) {
    int longest = load.spread().longestFrom(started);
    if (longest >= load.count()) {
      return weight;
    }
    double most = Math.max(mean, load.spread().sum(longest, longest + 1));
    stragglerSeconds = longest < started + width ? most * load.seconds() : 0;
    return Math.min(weight, most);
  }

  /** The work of the longest task in the group just started, if it could end last; or else 0. */
  double takeStraggler() {
    double seconds = stragglerSeconds;
    stragglerSeconds = 0;
    return seconds;
  }
}
