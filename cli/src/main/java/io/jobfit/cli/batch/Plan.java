package io.jobfit.cli.batch;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.match.Matchers;
import io.jobfit.core.policy.Policy;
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
 */
public record Plan(
    Set<Step> steps,
    List<String> history,
    StoreLocation store,
    String out,
    @Nullable ClusterSpec cluster,
    Policy policy,
    @Nullable Grid grid,
    List<String> jars,
    Matchers matcher,
    Preset preset) {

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
