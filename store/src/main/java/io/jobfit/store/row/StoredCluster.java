package io.jobfit.store.row;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.Engines;
import io.jobfit.store.codec.Codecs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A cluster's declaration, and each engine's statistics and calibration as they are stored. */
public record StoredCluster(ClusterSpec spec, List<Encoded> stats) {
  public static StoredCluster of(ClusterContext cluster) {
    return new StoredCluster(
        cluster.spec(),
        Stream.concat(
                cluster.stats().values().stream().map(ClusterStats::encoded),
                cluster.calibrations().values().stream()
                    .map(one -> new Encoded(Codecs.CALIBRATION.encode(one))))
            .toList());
  }

  public ClusterContext decode(Engines engines) {
    ClusterContext cluster = new ClusterContext(spec, Map.of());
    for (Encoded one : stats) {
      cluster =
          Codecs.CALIBRATION.wrote(one.bytes())
              ? cluster.with(Codecs.CALIBRATION.decode(one.bytes()))
              : cluster.plus(engines.decodeClusterStats(one.bytes()));
    }
    return cluster;
  }
}
