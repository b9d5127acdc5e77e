package io.jobfit.core.schedule;

/**
 * Tasks on a node slow each other down. A task's <em>demand</em> is the share of its node's
 * scarcest resource that it would use if nothing held it back, and a node's load is the sum of
 * those.
 */
public final class Contention {
  private Contention() {}

  /**
   * Beside being alone on the node. It grows with the load on a saturated one, with a soft knee
   * between, because tasks collide in caches and on disks before any one resource is full.
   */
  public static double slowdown(double demand, double neighbours) {
    double load = demand * neighbours;
    return Math.sqrt((1 + load * load) / (1 + demand * demand));
  }

  /** The load at which a node's scarcest resource is busy for this share of the time. */
  public static double loadAt(double utilization) {
    return utilization / Math.sqrt(1 - utilization * utilization);
  }

  /**
   * The {@link #slowdown} of the average one of some tasks, spread evenly over the nodes. It is
   * multiplied out, since a simulation spends much of its time dividing here.
   *
   * @param demand the sum of theirs
   */
  static double slowdownOfAll(double tasks, double demand, int nodes) {
    if (tasks <= nodes) {
      return 1;
    }
    int each = (int) tasks / nodes;
    double pairs = (2.0 * each + 1) * tasks - (each + 1.0) * each * nodes;
    double squared = tasks * tasks;
    double load = demand * pairs;
    return Math.sqrt((squared * squared + load * load) / (squared * (squared + demand * demand)));
  }
}
