package io.jobfit.store;

import io.jobfit.core.cluster.ClusterContext;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/** Every cluster of the store as it was when this was made, for the executors. */
public record Clusters(Broadcast<Map<String, ClusterContext>> byName) implements Serializable {
  public static Clusters of(SparkSession spark, Store store) throws IOException {
    return new Clusters(
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(store.meta().clusters()));
  }

  public ClusterContext named(String cluster) {
    return byName.value().getOrDefault(cluster, ClusterContext.unknown(cluster));
  }
}
