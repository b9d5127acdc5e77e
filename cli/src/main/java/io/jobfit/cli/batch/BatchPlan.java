package io.jobfit.cli.batch;

import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.timings.Timings;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.store.Access;
import io.jobfit.store.StoreLocation;
import io.jobfit.training.Preset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch run as the user asked for it.
 *
 * @param clusters at least one. Sizing queries are about the first
 * @param out empty when nothing is published
 * @param grid null without a grid file
 * @param queries null without a folder of queries
 * @param drift null for the default of the store's size
 */
public record BatchPlan(
    Set<Step> steps,
    List<Cluster> clusters,
    StoreLocation store,
    String out,
    Access access,
    Policy policy,
    @Nullable Grid grid,
    List<String> jars,
    Matchers matcher,
    Preset preset,
    @Nullable Queries queries,
    Keep keep,
    @Nullable Drift drift,
    NodeCatalogue catalogue,
    Teams teams) {
  /** What it reads and writes outside the store. */
  List<String> paths() {
    return Stream.of(
            clusters.stream().flatMap(cluster -> cluster.history().stream()).toList(),
            jars,
            List.of(out))
        .flatMap(List::stream)
        .filter(path -> !path.isEmpty())
        .toList();
  }

  /**
   * One of tonight's clusters. With neither a declaration nor a name, its history tells which.
   *
   * @param declared what a cluster file says of it
   * @param storedName what it was called on the command line
   */
  public record Cluster(
      List<String> history, @Nullable ClusterSpec declared, @Nullable String storedName) {}

  /** How many days of runs, versions of a model and published folders stay. Null keeps all. */
  public record Keep(
      @Nullable Integer days, @Nullable Integer models, @Nullable Integer published) {}

  /**
   * The sizing queries that could be read.
   *
   * @param unread why the others could not
   */
  public record Queries(
      List<Query> all, Problems unread, NodeCatalogue catalogue, Timings timings) {}

  /** The steps, in the order that they run. */
  public enum Step {
    INGEST,
    EXTRACT,
    TRAIN,
    MATCH,
    SWEEP,
    PUBLISH
  }
}
