package io.jobfit.mapreduce.whatif;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.whatif.Interval;

/**
 * A prediction from all the evidence, with its error.
 *
 * @param sigma the standard deviation of the logarithm of a real run's time around {@code seconds}
 * @param detail the baseline's own model's answer
 */
public record Forecast(double seconds, double sigma, double gbSeconds, Prediction detail) {

  public double secondsLow() {
    return Interval.low(seconds, sigma);
  }

  public double secondsHigh() {
    return Interval.high(seconds, sigma);
  }

  public Recommendation.Estimate estimate() {
    return new Recommendation.Estimate(seconds, secondsLow(), secondsHigh(), gbSeconds);
  }
}
