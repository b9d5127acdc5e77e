package io.jobfit.core.whatif;

import java.io.Serializable;

/**
 * The two parts of a prediction's error, each a standard deviation of the logarithm of the time.
 *
 * @param runNoise what a mere repeat of the baseline has too
 * @param modelError what other settings, input or nodes add
 * @param runs how many the prediction rests on
 */
public record Uncertainty(double runNoise, double modelError, int runs) implements Serializable {
  /** From the whole error of a prediction, and that of predicting a repeat. */
  public static Uncertainty of(double sigma, double repeatSigma, int runs) {
    double noise = Math.min(sigma, repeatSigma);
    return new Uncertainty(noise, Math.sqrt(sigma * sigma - noise * noise), runs);
  }

  public double sigma() {
    return Math.hypot(runNoise, modelError);
  }

  /**
   * Whether the question is so near to the evidence that a miss tells of noise, not of the model.
   */
  public boolean isNear() {
    return modelError < runNoise / 2;
  }
}
