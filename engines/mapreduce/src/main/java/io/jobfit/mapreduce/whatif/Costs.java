package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The cost factors of one side of a job, and what replaying its run showed them to miss. */
@SuppressWarnings("EnumOrdinal") // The search reads these millions of times.
final class Costs {
  /** A factor counts as fitted when the run removed this share of its prior variance. */
  private static final double FITTED = 0.1;

  private final double[] nanos;
  private final double[] varianceExplained;
  private final double setupRatio;
  private final double[] corrections;
  private final IdentityHashMap<NodeSpeedRatio, Costs> moved = new IdentityHashMap<>(4);

  /**
   * Does not copy the arrays.
   *
   * @param nanos by factor
   * @param varianceExplained by factor: the share of its variance that the run removed
   * @param corrections by phase: observed time relative to modelled time
   * @param setupRatio a task's start on these nodes, relative to those that it ran on
   */
  Costs(double[] nanos, double[] varianceExplained, double[] corrections, double setupRatio) {
    this.setupRatio = setupRatio;
    this.nanos = nanos;
    this.varianceExplained = varianceExplained;
    this.corrections = corrections;
  }

  /** These costs on other nodes. A search asks for the same few again and again. */
  Costs at(NodeSpeedRatio speedRatio, TaskType side, Map<CostFactor, Double> measured) {
    if (speedRatio.equals(NodeSpeedRatio.SAME)) {
      return this;
    }
    synchronized (moved) {
      return moved.computeIfAbsent(
          speedRatio,
          unused -> {
            double[] there = nanos.clone();
            for (CostFactor factor : CostFactor.values()) {
              there[factor.ordinal()] *= speedRatio.ratio(side, factor, measured);
            }
            return new Costs(
                there,
                varianceExplained,
                corrections,
                speedRatio.ratio(side, CostFactor.SETUP_CPU_COST, measured));
          });
    }
  }

  double seconds(Phase phase, CostFactor factor, double units) {
    return units * nanos[factor.ordinal()] * corrections[phase.ordinal()] / 1e9;
  }

  double setupRatio() {
    return setupRatio;
  }

  double nanos(CostFactor factor) {
    return nanos[factor.ordinal()];
  }

  double varianceExplained(CostFactor factor) {
    return varianceExplained[factor.ordinal()];
  }

  Map<CostFactor, Field> fields() {
    Map<CostFactor, Field> fields = new EnumMap<>(CostFactor.class);
    for (CostFactor factor : CostFactor.values()) {
      Origin origin = varianceExplained(factor) >= FITTED ? Origin.DERIVED : Origin.ASSUMED;
      fields.put(factor, new Field(nanos(factor), origin));
    }
    return fields;
  }
}
