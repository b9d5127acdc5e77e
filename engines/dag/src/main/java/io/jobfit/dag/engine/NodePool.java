package io.jobfit.dag.engine;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.text.Quantity;
import java.util.Objects;

/**
 * The nodes that a run can have: as the cluster's file declares them, or else as far as runs have
 * had them.
 *
 * @param containerMb the largest container that is known to be granted
 * @param containerCores the most cores that one is known to get
 */
public record NodePool(int nodes, int nodeMb, int nodeCores, int containerMb, int containerCores) {

  static NodePool of(ClusterSpec declared, DagClusterStats seen) {
    return new NodePool(
            Math.max(1, seen.nodes()),
            seen.nodeMb(),
            seen.nodeCores(),
            seen.containerMb(),
            seen.containerCores())
        .as(declared);
  }

  /** With whatever the file declares. */
  public NodePool as(ClusterSpec declared) {
    return new NodePool(
        Objects.requireNonNullElse(declared.nodes(), nodes),
        Objects.requireNonNullElse(declared.memoryMb(), nodeMb),
        Objects.requireNonNullElse(declared.vcores(), nodeCores),
        Objects.requireNonNullElse(declared.memoryMb(), containerMb),
        Objects.requireNonNullElse(declared.vcores(), containerCores));
  }

  public NodePool withNodes(int count) {
    return new NodePool(count, nodeMb, nodeCores, containerMb, containerCores);
  }

  /** How many such executors fit at once, each core on a core of its own, beside their master. */
  public int fitting(Submission run) {
    int each = Math.min(nodeMb / run.grantedMb(), nodeCores / run.cores());
    double lackingMb = Math.max(0, run.masterMb() - (nodeMb - each * run.grantedMb()));
    return (int) Math.max(0, (double) nodes * each - Math.ceil(lackingMb / run.grantedMb()));
  }

  public String describe() {
    return "%s of %d MB and %d vcores".formatted(Quantity.count(nodes, "node"), nodeMb, nodeCores);
  }
}
