package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** Collects what all stored runs show about their clusters, in place of the earlier statistics. */
public record ClusterStatsStep(SparkSession spark, Store store) {
  private record Collected(ClusterContext cluster, Problems problems) implements Serializable {
    static Collected of(JobRun run, Engines engines) {
      ValueOrProblem<ClusterStats> stats =
          ValueOrProblem.of(
              RunKey.of(run),
              "collect statistics from " + run.jobId(),
              () -> Optional.of(engines.of(run).clusterStats(run)));
      ClusterContext unknown = ClusterContext.unknown(run.cluster());
      return new Collected(
          Optional.ofNullable(stats.value()).map(unknown::plus).orElse(unknown), stats.problems());
    }

    Collected plus(Collected other) {
      return new Collected(cluster.plus(other.cluster), problems.plus(other.problems));
    }
  }

  public Problems run() throws IOException {
    Engines engines = store.engines();
    List<Collected> clusters =
        store
            .runs(spark)
            .all()
            .map(StoredRun::run)
            .keyBy(JobRun::cluster)
            .mapValues(run -> Collected.of(run, engines))
            .reduceByKey(Collected::plus, 1)
            .values()
            .collect();
    store.meta().replaceStats(clusters.stream().map(Collected::cluster).toList());
    return clusters.stream().map(Collected::problems).reduce(Problems.NONE, Problems::plus);
  }
}
