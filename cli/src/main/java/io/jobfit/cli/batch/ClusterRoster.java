package io.jobfit.cli.batch;

import io.jobfit.cli.options.ClusterArgument;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.ingest.IngestStep;
import io.jobfit.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;

/** Settles which stored cluster each of tonight's histories belongs to. */
record ClusterRoster(BatchPlan plan, SparkSession spark, Store store) {
  /** Each cluster's history by its name, in the plan's order. Declarations are remembered. */
  Map<String, List<String>> enrol() throws IOException {
    Set<String> stored = store.meta().clusters().keySet();
    Map<String, List<String>> histories = new LinkedHashMap<>();
    List<ClusterSpec> declared = new ArrayList<>();
    for (BatchPlan.Cluster cluster : plan.clusters()) {
      String name = nameOf(cluster, stored);
      histories.put(name, cluster.history());
      Optional.ofNullable(cluster.declared()).ifPresent(spec -> declared.add(spec.named(name)));
    }
    for (ClusterSpec spec : declared) {
      store.meta().declare(spec);
    }
    return histories;
  }

  private String nameOf(BatchPlan.Cluster cluster, Set<String> stored) throws IOException {
    String name = cluster.storedName();
    if (name != null) {
      if (!stored.contains(name) && !name.equals(ClusterSpec.DEFAULT_NAME)) {
        throw ClusterArgument.unknown(name, stored);
      }
      return name;
    }
    ClusterSpec declared = cluster.declared();
    name = declared == null ? ClusterSpec.DEFAULT_NAME : declared.name();
    if (!plan.steps().contains(BatchPlan.Step.INGEST)) {
      return name;
    }
    IngestStep ingest = new IngestStep(spark, store);
    if (name.equals(ClusterSpec.DEFAULT_NAME)) {
      return ingest.clusterOf(cluster.history());
    }
    if (!stored.contains(name)) {
      Optional<String> earlier = ingest.clusterWithFilesUnder(cluster.history());
      if (earlier.isPresent()) {
        throw new BadInputException(
            "The history of \"%s\" is stored as that of \"%s\", and would count twice. Run jobfit rename-cluster or remove-cluster first."
                .formatted(name, earlier.get()));
      }
    }
    return name;
  }
}
