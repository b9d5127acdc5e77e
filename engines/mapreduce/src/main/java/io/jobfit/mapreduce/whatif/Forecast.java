package io.jobfit.mapreduce.whatif;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.whatif.Interval;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import java.util.List;

/**
 * A prediction from all the evidence, with its error.
 *
 * @param sigma the standard deviation of the logarithm of a real run's time around {@code seconds}
 * @param detail the baseline's own model's answer
 * @param otherwise the time under each other explanation that the runs allow, relative to this one
 */
public record Forecast(
    double seconds, double sigma, double gbSeconds, Prediction detail, List<Double> otherwise) {

  public double secondsLow() {
    return Interval.low(seconds, sigma);
  }

  public double secondsHigh() {
    return Interval.high(seconds, sigma);
  }

  public Recommendation.Estimate estimate() {
    return new Recommendation.Estimate(seconds, secondsLow(), secondsHigh(), gbSeconds);
  }

  /** The untested part of the error stays as it is. */
  Forecast calibrated(IntervalScale scale, double repeatSigma, double untested, int runs) {
    double tested = Math.sqrt(Math.max(0, sigma * sigma - untested * untested));
    double scaled = scale.apply(Uncertainty.of(tested, repeatSigma, runs)).sigma();
    return new Forecast(seconds, Math.hypot(scaled, untested), gbSeconds, detail, otherwise);
  }
}
