package io.jobfit.core.cluster;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as its file declares it. Sizes are per node. What is null is taken from the history.
 */
public record ClusterSpec(
    String name,
    @Nullable Integer nodes,
    @Nullable Integer memoryMb,
    @Nullable Integer vcores,
    @Nullable String nodeType,
    @Nullable Integer mapSlots,
    @Nullable Integer reduceSlots,
    @Nullable Integer taskHeapMb,
    DeclaredPrice price)
    implements Serializable {

  /** The cluster's name when the user gives none. */
  public static final String DEFAULT_NAME = "default";

  public static final int MOST_NODES = 100_000;

  /** One without a price of its own. */
  public ClusterSpec(
      String name,
      @Nullable Integer nodes,
      @Nullable Integer memoryMb,
      @Nullable Integer vcores,
      @Nullable String nodeType,
      @Nullable Integer mapSlots,
      @Nullable Integer reduceSlots,
      @Nullable Integer taskHeapMb) {
    this(
        name,
        nodes,
        memoryMb,
        vcores,
        nodeType,
        mapSlots,
        reduceSlots,
        taskHeapMb,
        DeclaredPrice.NONE);
  }

  /** A cluster of which only the name is known. */
  public static ClusterSpec undeclared(String name) {
    return new ClusterSpec(name, null, null, null, null, null, null, null);
  }

  public ClusterSpec named(String other) {
    return new ClusterSpec(
        other, nodes, memoryMb, vcores, nodeType, mapSlots, reduceSlots, taskHeapMb, price);
  }

  /** This cluster, with the other's sizes where it declares none. */
  public ClusterSpec over(@Nullable ClusterSpec other) {
    return other == null
        ? this
        : new ClusterSpec(
            name,
            nodes,
            memoryMb == null ? other.memoryMb : memoryMb,
            vcores == null ? other.vcores : vcores,
            nodeType,
            mapSlots == null ? other.mapSlots : mapSlots,
            reduceSlots == null ? other.reduceSlots : reduceSlots,
            taskHeapMb == null ? other.taskHeapMb : taskHeapMb,
            price);
  }
}
