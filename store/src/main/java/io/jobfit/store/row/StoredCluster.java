package io.jobfit.store.row;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.Engines;
import java.util.List;
import java.util.Map;

/** A cluster's declaration, and each engine's statistics as they are stored. */
public record StoredCluster(ClusterSpec spec, List<Encoded> stats) {
  public static StoredCluster of(ClusterContext cluster) {
    return new StoredCluster(
        cluster.spec(), cluster.stats().values().stream().map(ClusterStats::encoded).toList());
  }

  public ClusterContext decode(Engines engines) {
    ClusterContext cluster = new ClusterContext(spec, Map.of());
    for (Encoded one : stats) {
      cluster = cluster.plus(engines.decodeClusterStats(one.bytes()));
    }
    return cluster;
  }
}
