package io.jobfit.core.schedule;

import io.jobfit.core.settings.Side;

/** The state of one job's maps or reducers in a simulation. */
final class Lane {
  static final double NEVER = Double.POSITIVE_INFINITY;

  /** Grouping splits a wave into about this many groups. */
  private static final int GROUPS_PER_WAVE = 8;

  /** A row takes at most this share of the waves that are left. */
  private static final double ROW_SHARE = 0.75;

  /** So few tasks are followed one by one anyway. */
  private static final int FEW = 6;

  /** Standard normal quantiles, which make groups differ as their tasks would have. */
  private static final double[] QUANTILES = {0.21, -1.5, 0.68, -0.21, 1.5, -0.68};

  final RunningJob job;
  final Side side;
  final TaskLoad load;

  /** The share of the pool that one task takes. */
  final double footprint;

  private final double ramp;
  private final int groupWidth;
  private final double scatter;
  private final boolean grouped;
  private int grantsThisBeat;
  private int groups;
  private double stragglerSeconds;

  double opensAt = NEVER;
  int started;
  int finished;
  int stragglers;
  int holdingRoom;
  double heldSeconds;

  Lane(RunningJob job, Side side, TaskLoad load, double ramp, boolean mayGroup) {
    this.job = job;
    this.side = side;
    this.load = load;
    this.ramp = ramp;
    this.footprint = 1.0 / load.slots();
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
    return Math.max(finished, started - holdingRoom);
  }

  boolean done() {
    return finished == load.count() && stragglers == 0;
  }

  /**
   * Starts a group in room for this many tasks, and sets its {@code due} to the work that it takes.
   *
   * @param longestRow the most tasks that may follow each other in one container without a look up
   */
  Group start(double now, int room, int longestRow, double slowdown) {
    int width = Math.min(Math.min(groupWidth, room), waiting());
    // Rows shorten toward the end, so that all containers still finish together.
    int row =
        grouped && started >= load.slots()
            ? Math.max(1, Math.min(longestRow, (int) (ROW_SHARE * waiting() * footprint)))
            : 1;
    double mean = load.spread().sum(started, started + width * row) / width;
    double weight = mean;
    if (scatter > 0) {
      weight =
          Math.max(
              mean / 2, mean + scatter * Math.sqrt(row) * QUANTILES[groups++ % QUANTILES.length]);
    }
    if (width > 1 && row == 1) {
      weight = withLongest(width, mean, weight);
    }
    double work = weight * load.seconds();
    double gaps = 0;
    if (row > 1) {
      double perGrant = load.slots() * ramp / job.load.nodes();
      gaps =
          (row - 1)
              * Math.max(job.load.delays().regrant() / slowdown, perGrant / slowdown - work / row);
    }
    Group group =
        new Group(
            this,
            started,
            width,
            width * row,
            now,
            row == 1 ? width : width * work / (work + gaps));
    group.due = work + gaps + grant(now, width) / slowdown;
    started += group.tasks;
    holdingRoom += width;
    return group;
  }

  /**
   * No group outlasts the longest task that is left, and one that holds it notes when that ends.
   */
  private double withLongest(int width, double mean, double weight) {
    int longest = load.spread().longestFrom(started);
    if (longest < 0 || longest >= load.count()) {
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

  /**
   * Each node grants one container in a beat. Returns how long the group's mean task waits for one.
   */
  private double grant(double now, int containers) {
    if (ramp == 0) {
      return 0;
    }
    if (now >= opensAt + ramp) {
      opensAt = now;
      grantsThisBeat = 0;
    }
    int nodes = job.load.nodes();
    double wait = Math.floorDiv(grantsThisBeat + containers - 1, nodes) * ramp / 2;
    grantsThisBeat += containers;
    opensAt += Math.floorDiv(grantsThisBeat, nodes) * ramp;
    grantsThisBeat %= nodes;
    return wait;
  }
}
