package io.jobfit.cli.batch;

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
import org.jspecify.annotations.Nullable;

/**
 * A batch run as the user asked for it.
 *
 * @param out empty when nothing is published
 * @param cluster null without a cluster file
 * @param grid null without a grid file
 * @param queries null without a folder of queries
 */
public record BatchPlan(
    Set<Step> steps,
    List<String> history,
    StoreLocation store,
    String out,
    Access access,
    @Nullable ClusterSpec cluster,
    Policy policy,
    @Nullable Grid grid,
    List<String> jars,
    Matchers matcher,
    Preset preset,
    @Nullable Queries queries,
    Keep keep,
    NodeCatalogue catalogue,
    Teams teams) {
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
