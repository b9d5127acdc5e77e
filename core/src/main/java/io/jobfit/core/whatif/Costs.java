package io.jobfit.core.whatif;

import io.jobfit.core.phases.Phase;
import io.jobfit.core.profile.CostFactor;
import io.jobfit.core.profile.Field;
import io.jobfit.core.profile.Origin;
import java.util.EnumMap;
import java.util.Map;

/** The cost factors of one side of a job, and what replaying its run showed them to miss. */
@SuppressWarnings("EnumOrdinal") // The search reads these millions of times.
final class Costs {
  /** A factor counts as fitted when the run removed this share of the doubt about it. */
  private static final double FITTED = 0.1;

  private final double[] nanos;
  private final double[] learned;
  private final double[] corrections;

  /**
   * Holds the arrays themselves.
   *
   * @param nanos by factor
   * @param learned by factor: the share of its variance that the run removed
   * @param corrections by phase: observed time beside modelled time
   */
  Costs(double[] nanos, double[] learned, double[] corrections) {
    this.nanos = nanos;
    this.learned = learned;
    this.corrections = corrections;
  }

  double seconds(Phase phase, CostFactor factor, double units) {
    return units * nanos[factor.ordinal()] * corrections[phase.ordinal()] / 1e9;
  }

  double nanos(CostFactor factor) {
    return nanos[factor.ordinal()];
  }

  double learned(CostFactor factor) {
    return learned[factor.ordinal()];
  }

  Map<CostFactor, Field> fields() {
    Map<CostFactor, Field> fields = new EnumMap<>(CostFactor.class);
    for (CostFactor factor : CostFactor.values()) {
      Origin origin = learned(factor) >= FITTED ? Origin.DERIVED : Origin.ASSUMED;
      fields.put(factor, new Field(nanos(factor), origin));
    }
    return fields;
  }
}
