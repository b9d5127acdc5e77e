package io.jobfit.core.whatif;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.NodeEvidence;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a hypothetical run differs from a real one, as the user gave it.
 *
 * @param conf a whole configuration, which the settings then change
 * @param settings keys and values, of which a later one wins
 * @param target another cluster, as far as it is declared
 * @param nodes another node count, which wins over the target's
 * @param statistics of the job's dataflow, to override those of its profile
 */
public record WhatIf(
    @Nullable ConfFile conf,
    List<Map.Entry<String, String>> settings,
    double inputScale,
    @Nullable ClusterSpec target,
    @Nullable Integer nodes,
    @Nullable OtherNodes otherNodes,
    Map<String, Double> statistics) {

  /** A file in the engine's own format. */
  public record ConfFile(String path, FileOpener files) {}

  /** Another type of node, and what is known of its speed. */
  public record OtherNodes(NodeType type, NodeEvidence evidence) {}

  public static WhatIf of(
      List<Map.Entry<String, String>> settings, double inputScale, @Nullable Integer nodes) {
    return new WhatIf(null, settings, inputScale, null, nodes, null, Map.of());
  }
}
