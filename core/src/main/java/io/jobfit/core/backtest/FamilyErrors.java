package io.jobfit.core.backtest;

import io.jobfit.core.whatif.Uncertainty;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * How far the predicted times of one family's trials were off: all that calibration needs of it.
 */
public record FamilyErrors(String unitKey, List<Miss> misses) implements Serializable {
  /**
   * One trial.
   *
   * @param logError the distance between the logarithms of the real and the predicted time
   */
  record Miss(String jobId, String baselineJobId, double logError, Uncertainty builtIn)
      implements Serializable {}

  static FamilyErrors of(String unitKey, List<Trial> trials) {
    List<Miss> misses = new ArrayList<>();
    for (Trial trial : trials) {
      Trial.MeasureComparison time = trial.readings().get(Trial.Measure.SECONDS);
      double error = time == null ? Double.NaN : Math.abs(Math.log(time.real() / time.predicted()));
      if (Double.isFinite(error)) {
        misses.add(new Miss(trial.jobId(), trial.baselineJobId(), error, trial.uncertainty()));
      }
    }
    return new FamilyErrors(unitKey, misses);
  }
}
