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
  private final double[] deviceNanos;
  private final double[] varianceExplained;
  private final double[] corrections;
  private final double[] fixedSeconds;
  private final double waitSeconds;
  private final double setupRatio;
  private final IdentityHashMap<NodeSpeedRatio, Costs> moved = new IdentityHashMap<>(4);

  /**
   * Does not copy the arrays.
   *
   * @param nanos by factor
   * @param deviceNanos by factor: what a saturated device adds, for a task that has it to itself
   * @param varianceExplained by factor: the share of its variance that the run removed
   * @param corrections by phase: observed time relative to modelled time, where it was less
   * @param fixedSeconds by phase: observed time beyond modelled time
   * @param waitSeconds the time in a reducer's shuffle that nothing explains
   * @param setupRatio a task's start on these nodes, relative to those that it ran on
   */
  Costs(
      double[] nanos,
      double[] deviceNanos,
      double[] varianceExplained,
      double[] corrections,
      double[] fixedSeconds,
      double waitSeconds,
      double setupRatio) {
    this.nanos = nanos;
    this.deviceNanos = deviceNanos;
    this.varianceExplained = varianceExplained;
    this.corrections = corrections;
    this.fixedSeconds = fixedSeconds;
    this.waitSeconds = waitSeconds;
    this.setupRatio = setupRatio;
  }

  /** These costs on other nodes. A search asks for the same few again and again. */
  Costs at(NodeSpeedRatio speedRatio, TaskType side, Map<CostFactor, Double> measured) {
    if (speedRatio.equals(NodeSpeedRatio.same())) {
      return this;
    }
    synchronized (moved) {
      return moved.computeIfAbsent(
          speedRatio,
          unused -> {
            double[] there = nanos.clone();
            double[] devices = deviceNanos.clone();
            for (CostFactor factor : CostFactor.values()) {
              double ratio = speedRatio.ratio(side, factor, measured);
              there[factor.ordinal()] *= ratio;
              devices[factor.ordinal()] *= ratio;
            }
            return new Costs(
                there,
                devices,
                varianceExplained,
                corrections,
                fixedSeconds,
                waitSeconds,
                speedRatio.ratio(side, CostFactor.SETUP_CPU_COST, measured));
          });
    }
  }

  /** The time of some work, for a task that takes turns at saturated devices with so many. */
  double seconds(Phase phase, CostFactor factor, double units, double sharing) {
    int i = factor.ordinal();
    return units * (nanos[i] * corrections[phase.ordinal()] + deviceNanos[i] * sharing) / 1e9;
  }

  double fixedSeconds(Phase phase) {
    return fixedSeconds[phase.ordinal()] * setupRatio;
  }

  double waitSeconds() {
    return waitSeconds;
  }

  double setupRatio() {
    return setupRatio;
  }

  double nanos(CostFactor factor) {
    return nanos[factor.ordinal()];
  }

  /** With what a saturated device adds. */
  double allNanos(CostFactor factor) {
    return nanos(factor) + deviceNanos[factor.ordinal()];
  }

  double varianceExplained(CostFactor factor) {
    return deviceNanos[factor.ordinal()] > 0 ? 1 : varianceExplained[factor.ordinal()];
  }

  Map<CostFactor, Field> fields() {
    Map<CostFactor, Field> fields = new EnumMap<>(CostFactor.class);
    for (CostFactor factor : CostFactor.values()) {
      Origin origin = varianceExplained(factor) >= FITTED ? Origin.DERIVED : Origin.ASSUMED;
      fields.put(factor, new Field(allNanos(factor), origin));
    }
    return fields;
  }
}
