package io.jobfit.mapreduce.cluster;

import static java.util.Objects.requireNonNullElse;

import io.jobfit.core.cluster.ClusterSpec;
import java.io.Serializable;

/**
 * A cluster of equal nodes, with nothing left unknown.
 *
 * @param cores per node
 * @param speedRatio relative to the nodes that a job ran on
 */
public record Cluster(int nodes, int cores, Capacity capacity, NodeSpeedRatio speedRatio) {

  public static final int MOST_CONTAINER_MB = 10_000_000;

  /** How a node's capacity is allocated to tasks. */
  public sealed interface Capacity {}

  /**
   * YARN: tasks and the application master share each node's memory.
   *
   * @param stepMb requests round up to a multiple of this
   */
  public record Containers(int nodeMb, int leastMb, int stepMb, int mostMb, int masterMb)
      implements Capacity {

    /** What the scheduler grants for a request. */
    public int granted(double requestMb) {
      int rounded = (int) Math.ceil(Math.max(requestMb, leastMb) / stepMb) * stepMb;
      return requestMb <= mostMb ? Math.min(rounded, mostMb) : rounded;
    }

    public Containers withNodeMb(int other) {
      return new Containers(other, leastMb, stepMb, mostMb, masterMb);
    }

    /** How many containers fit on the nodes with the application master. */
    public long fitting(double requestMb, int nodes) {
      int size = granted(requestMb);
      return (nodes - 1L) * (nodeMb / size) + Math.max(0, nodeMb - granted(masterMb)) / size;
    }
  }

  /**
   * Hadoop 1: each node has fixed slots for maps and for reducers.
   *
   * @param heapMb the most heap that a slot allows, or 0 if unknown
   */
  public record Slots(int maps, int reduces, int heapMb) implements Capacity, Serializable {}

  public Cluster {
    if (nodes < 1 || cores < 1) {
      throw new IllegalArgumentException(
          "A cluster cannot have %d nodes of %d cores".formatted(nodes, cores));
    }
  }

  public Cluster(int nodes, int cores, Capacity capacity) {
    this(nodes, cores, capacity, NodeSpeedRatio.same());
  }

  public Cluster withNodes(int count) {
    return new Cluster(count, cores, capacity, speedRatio);
  }

  public Cluster at(NodeSpeedRatio other) {
    return new Cluster(nodes, cores, capacity, other);
  }

  /** This cluster, with whatever the description declares. */
  public Cluster as(ClusterSpec spec) {
    Capacity declared = capacity;
    Integer nodeMb = spec.memoryMb();
    if (capacity instanceof Containers yarn && nodeMb != null) {
      declared = yarn.withNodeMb(nodeMb);
    } else if (capacity instanceof Slots slots) {
      declared =
          new Slots(
              requireNonNullElse(spec.mapSlots(), slots.maps()),
              requireNonNullElse(spec.reduceSlots(), slots.reduces()),
              requireNonNullElse(spec.taskHeapMb(), slots.heapMb()));
    }
    return new Cluster(
        requireNonNullElse(spec.nodes(), nodes),
        requireNonNullElse(spec.vcores(), cores),
        declared,
        speedRatio);
  }

  /** Such as "4 nodes of 23552 MB and 4 cores". */
  public String describe() {
    String each =
        capacity instanceof Slots slots
            ? "%d map and %d reduce slots".formatted(slots.maps(), slots.reduces())
            : "%d MB and %d vcores".formatted(((Containers) capacity).nodeMb(), cores);
    return nodes + (nodes == 1 ? " node of " : " nodes of ") + each;
  }
}
