package io.jobfit.core.backtest;

import io.jobfit.core.whatif.Uncertainty;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Trials whose times are given, so that the right answer follows from arithmetic. */
final class MadeUpTrials {
  static final Uncertainty REPEAT = new Uncertainty(0.1, 0, 1);
  static final Uncertainty FAR = new Uncertainty(0.1, 0.3, 1);

  private MadeUpTrials() {}

  /** Of the run with this number, from the one before it. */
  static Trial trial(
      int number, double real, double predicted, double lastTime, Uncertainty builtIn) {
    return new Trial(
        "f",
        "job_" + number,
        "job_" + (number - 1),
        Map.of(Trial.Measure.SECONDS, new Trial.MeasureComparison(real, predicted, lastTime)),
        builtIn,
        builtIn.modelError() > 0,
        1,
        1,
        false);
  }

  /** Whose real times scatter around the predicted ones by this deviation of their logarithm. */
  static List<Trial> scattered(int count, double sigma, Uncertainty builtIn, Random random) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> trial(i, 100 * Math.exp(sigma * random.nextGaussian()), 100, 100, builtIn))
        .toList();
  }
}
