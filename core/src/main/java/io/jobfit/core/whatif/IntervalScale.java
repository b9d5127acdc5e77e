package io.jobfit.core.whatif;

import io.jobfit.core.Drift;
import java.io.Serializable;

/**
 * The factors by which a cluster's back-tests widen or narrow an engine's built-in errors.
 *
 * @param firstRunNoise for run noise where there is one run, so that the engine can only assume it
 * @param runNoise for run noise where there are many, whose scatter the engine has seen
 * @param modelError for the error that other settings, input or nodes add
 * @param testedModelError the built-in model error of the farthest trials. Beyond it nothing is
 *     narrowed
 */
public record IntervalScale(
    double firstRunNoise, double runNoise, double modelError, double testedModelError)
    implements Serializable {
  public static final IntervalScale BUILT_IN = new IntervalScale(1, 1, 1, 0);

  /** The factors come from a sample of jobs, and vary by a tenth or two by chance. */
  private static final int TIMES_THE_DRIFT = 5;

  /**
   * Whether intervals that the earlier scale gave are out of date. Far trials are too few to tell,
   * so a new model error waits for each job's next search.
   */
  public boolean hasMovedFrom(IntervalScale earlier, Drift drift) {
    Drift wide = new Drift(TIMES_THE_DRIFT * drift.share());
    return wide.moved(earlier.firstRunNoise, firstRunNoise)
        || wide.moved(earlier.runNoise, runNoise);
  }

  /** A far question stays wider than a near one, whatever the factors. */
  public Uncertainty apply(Uncertainty builtIn) {
    double assumed = 1.0 / builtIn.runs();
    double tested = Math.min(builtIn.modelError(), testedModelError);
    return new Uncertainty(
        builtIn.runNoise() * Math.pow(firstRunNoise, assumed) * Math.pow(runNoise, 1 - assumed),
        tested * modelError + (builtIn.modelError() - tested) * Math.max(1, modelError),
        builtIn.runs());
  }
}
