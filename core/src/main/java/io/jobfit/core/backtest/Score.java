package io.jobfit.core.backtest;

import io.jobfit.core.Medians;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.MeasureComparison;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * How some trials went. Errors are medians, as shares of the real value.
 *
 * @param lastTimeError the error of guessing that each run is the same as its baseline
 * @param coverage the share of real times inside their 80% interval
 */
public record Score(int trials, double error, double lastTimeError, double coverage)
    implements Serializable {

  /** Empty if no trial has the measure. */
  public static Optional<Score> of(List<Trial> trials, Measure measure) {
    List<Trial> measured =
        trials.stream().filter(trial -> trial.readings().containsKey(measure)).toList();
    if (measured.isEmpty()) {
      return Optional.empty();
    }
    List<MeasureComparison> readings =
        measured.stream()
            .map(trial -> Objects.requireNonNull(trial.readings().get(measure)))
            .toList();
    return Optional.of(
        new Score(
            measured.size(),
            Medians.of(readings, MeasureComparison::error),
            Medians.of(readings, MeasureComparison::lastTimeError),
            measured.stream().filter(Trial::covered).count() / (double) measured.size()));
  }
}
