package io.jobfit.core.backtest;

import io.jobfit.core.whatif.Interval;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import java.util.EnumMap;
import java.util.Map;

/**
 * One real run compared with its prediction.
 *
 * @param readings the measures that both runs' histories have
 * @param uncertainty of the predicted time
 * @param traced whether the baseline had the profiler's measurements
 */
public record Trial(
    String family,
    String jobId,
    String baselineJobId,
    Map<Measure, MeasureComparison> readings,
    Uncertainty uncertainty,
    boolean settingsChanged,
    int reducers,
    int baselineReducers,
    boolean traced) {

  /** What is predicted, for the whole job. */
  public enum Measure {
    SECONDS,
    CPU_SECONDS,
    SPILLED_RECORDS,
    SHUFFLE_BYTES
  }

  /** A measure in the real run, in the prediction, and in the baseline: "same as last time". */
  public record MeasureComparison(double real, double predicted, double lastTime) {
    public double error() {
      return Math.abs(predicted / real - 1);
    }

    public double lastTimeError() {
      return Math.abs(lastTime / real - 1);
    }
  }

  public Trial {
    readings = new EnumMap<>(readings);
  }

  public boolean reducersChanged() {
    return reducers != baselineReducers;
  }

  /** Whether the real time lay in the 80% interval. */
  public boolean covered() {
    MeasureComparison time = readings.get(Measure.SECONDS);
    return time != null
        && Interval.low(time.predicted(), uncertainty.sigma()) <= time.real()
        && time.real() <= Interval.high(time.predicted(), uncertainty.sigma());
  }

  Trial scaled(IntervalScale scale) {
    return new Trial(
        family,
        jobId,
        baselineJobId,
        readings,
        scale.apply(uncertainty),
        settingsChanged,
        reducers,
        baselineReducers,
        traced);
  }
}
