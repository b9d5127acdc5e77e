package io.jobfit.core.whatif;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the back-tests on one cluster say of one engine's intervals.
 *
 * @param scale for every prediction. It moves in steps of 5%, so most nights leave it as it is
 * @param withoutUnit for each family or script that was tested, the scale that the others give
 */
public record Calibration(
    String executionEngine, IntervalScale scale, Map<String, IntervalScale> withoutUnit)
    implements Serializable {
  public Calibration {
    withoutUnit = Collections.unmodifiableMap(new TreeMap<>(withoutUnit));
  }

  public static Calibration builtIn(String executionEngine) {
    return new Calibration(executionEngine, IntervalScale.BUILT_IN, Map.of());
  }

  /** A scale that owes nothing to this tuning unit's runs, so that they can score it. */
  public IntervalScale without(String unitKey) {
    return withoutUnit.getOrDefault(unitKey, scale);
  }
}
