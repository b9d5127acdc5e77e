package io.jobfit.dag.engine;

import io.jobfit.core.pricing.NodeType;
import io.jobfit.dag.model.Hardware;
import org.jspecify.annotations.Nullable;

/**
 * What a prediction is for, beside the settings.
 *
 * @param inputScale as a multiple of the baseline's input
 * @param limits whether a run gets no more executors than fit, and as many if it asks for them
 * @param slowness how many times as long a core takes as the baseline's
 * @param error the deviation that other nodes add to the logarithm of the time
 */
public record Conditions(
    double inputScale, NodePool pool, boolean limits, double slowness, double error) {

  static Conditions asItRan(NodePool pool) {
    return new Conditions(1, pool, false, 1, 0);
  }

  public Conditions scaled(double by) {
    return new Conditions(inputScale * by, pool, limits, slowness, error);
  }

  public Conditions on(NodePool other, boolean limiting) {
    return new Conditions(inputScale, other, limiting, slowness, error);
  }

  /**
   * On another type of node, by the two types' specifications. Today's is null if it is unknown.
   */
  Conditions moved(@Nullable NodeType today, NodeType target) {
    return new Conditions(
        inputScale,
        pool.as(target.withContainers()),
        limits,
        today == null ? 1 : today.speedRatioTo(target),
        target.equals(today) ? 0 : NodeType.specificationError(today, target));
  }

  Hardware hardware(Submission run) {
    return new Hardware(slowness, limits ? Integer.valueOf(Math.max(1, pool.fitting(run))) : null);
  }
}
