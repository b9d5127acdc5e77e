package io.jobfit.mapreduce.schedule;

import java.io.Serializable;

/**
 * How the tasks on a node slow each other down. Their slowdown follows the load on a saturated
 * node. It sets in earlier, because tasks collide in caches and on disks before any one resource is
 * full.
 *
 * @param demand the share of its node's scarcest resource that a task would use without contention
 * @param knee the share of a node that such tasks can use before they collide at all
 */
public record Contention(double demand, double knee) implements Serializable {
  public static final Contention NONE = new Contention(0, 0);

  /** The demand at which a node's scarcest resource is busy for this share of the time. */
  public static double demandAt(double use) {
    return use / Math.sqrt(1 - use * use);
  }

  /** The share of that resource that a task uses when it is alone. */
  double use() {
    return demand / Math.sqrt(1 + demand * demand);
  }

  /** On nodes that are so many times as large. */
  public Contention onNodes(double times) {
    return times == 1 ? this : new Contention(demand / times, knee);
  }

  /** A task's time among so many, relative to its time alone. */
  public double slowdown(double neighbours) {
    return slowdown(use(), knee, neighbours);
  }

  private static double slowdown(double use, double knee, double neighbours) {
    double load = use * neighbours;
    double free = knee > use ? knee : use;
    return load <= free ? 1 : Math.sqrt(1 + load * load - free * free);
  }

  /**
   * The slowdown of the average one of some tasks, spread evenly over the nodes.
   *
   * @param uses the sum of their {@link #use}
   * @param knees the sum of their knees
   */
  static double slowdownOfAll(double tasks, double uses, double knees, int nodes) {
    if (tasks <= nodes) {
      return 1;
    }
    int each = (int) tasks / nodes;
    double pairs = (2.0 * each + 1) * tasks - (each + 1.0) * each * nodes;
    double share = 1 / tasks;
    return slowdown(uses * share, knees * share, pairs * share);
  }
}
