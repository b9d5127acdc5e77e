package io.jobfit.spark;

import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.spark.run.SparkRun;

/**
 * An application's model rests on its own family alone, so this says only that Spark has run there.
 */
public record SparkClusterStats() implements ClusterStats {
  static final Codec<SparkClusterStats> CODEC =
      new Codec<>(
          "cluster's Spark statistics", 'D', 1, (out, stats) -> {}, in -> new SparkClusterStats());

  @Override
  public String executionEngine() {
    return SparkRun.ENGINE;
  }

  @Override
  public ClusterStats merge(ClusterStats other) {
    return this;
  }

  @Override
  public ClusterStats withoutCosts() {
    return this;
  }

  @Override
  public Encoded encoded() {
    return new Encoded(CODEC.encode(this));
  }
}
