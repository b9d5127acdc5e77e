package io.jobfit.mapreduce.cluster;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Map;

/** How the work of a job changes when it moves from the nodes that it ran on to others. */
public interface NodeSpeedRatio {
  /** The same nodes, or others that are taken to be as fast for each core. */
  static NodeSpeedRatio same() {
    return Even.SAME;
  }

  /**
   * A cost factor on the new nodes, relative to the same on the old ones.
   *
   * @param measured the factors that traces measured for this side; empty without traces
   */
  double ratio(TaskType side, CostFactor factor, Map<CostFactor, Double> measured);

  /** The same for what an application master does before the first task and after the last. */
  double delayRatio();

  /** The error that the move adds, in the logarithm of time. */
  double modelError();

  /** The same, for a job whose longest kind of task spends so long on its data. */
  default double modelError(double workSeconds) {
    return modelError();
  }

  /** Every cost changes alike. */
  record Even(double by, double modelError) implements NodeSpeedRatio {
    private static final Even SAME = new Even(1, 0);

    @Override
    public double ratio(TaskType side, CostFactor factor, Map<CostFactor, Double> measured) {
      return by;
    }

    @Override
    public double delayRatio() {
      return 1;
    }
  }
}
