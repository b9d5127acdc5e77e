package io.jobfit.core.backtest;

import io.jobfit.core.backtest.FamilyErrors.Miss;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.Interval;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Sets the width of intervals from back-tests, by conformal prediction. A trial's score is the
 * factor by which its built-in interval would just have held the real time, and the scale is the
 * score that 80% of the trials stay under. Near trials set the factors for noise, and far ones that
 * for the model's error, so that any number of repeats cannot vouch for other settings.
 */
public final class Calibrator {
  /** So many families or scripts stand for a cluster's engine, which bounds the cost. */
  public static final int MOST_UNITS = 64;

  /** A job that has had advice has run with other settings, which is rare and tells the most. */
  private static final int PREFERENCE_FOR_ADVISED = 16;

  private static final double COVERAGE = 0.8;

  /** The built-in width counts as so many trials. */
  private static final double PRIOR_TRIALS = 2;

  private static final double NARROWEST = 0.2;
  private static final double STEP = 1.05;

  private record Weighted(Miss miss, double weight) {}

  private Calibrator() {}

  /**
   * A tuning unit's place in the order in which they are sampled, which is alike every night. Empty
   * if none of its families has two runs to compare.
   */
  public static OptionalDouble rank(List<RunSummary> unitRuns) {
    List<RunSummary> usable =
        unitRuns.stream()
            .filter(
                run ->
                    run.status() == RunStatus.SUCCEEDED
                        && run.hasConf()
                        && run.purpose() == RunPurpose.PRODUCTION)
            .toList();
    if (usable.stream().map(RunSummary::family).distinct().count() == usable.size()) {
      return OptionalDouble.empty();
    }
    double hash =
        UUID.nameUUIDFromBytes(usable.get(0).unitKey().getBytes(StandardCharsets.UTF_8))
                .getMostSignificantBits()
            >>> 11;
    return OptionalDouble.of(
        usable.stream().anyMatch(run -> run.stamp() != null)
            ? hash / PREFERENCE_FOR_ADVISED
            : hash);
  }

  /** From the families of one cluster and engine, in any order. */
  public static Calibration calibrate(String executionEngine, List<FamilyErrors> families) {
    Map<String, IntervalScale> without = new HashMap<>();
    for (FamilyErrors left : families) {
      without.computeIfAbsent(
          left.unitKey(),
          unit -> scale(families.stream().filter(other -> !other.unitKey().equals(unit)).toList()));
    }
    return new Calibration(executionEngine, scale(families), without);
  }

  static IntervalScale scale(List<FamilyErrors> families) {
    // A kind of trial that is scarce borrows a widening from the other kinds, but never a
    // narrowing.
    double overall =
        Math.max(1, factor(weighted(families, any -> true), Calibrator::wholeScore, 1));
    double firstRun = noise(families, builtIn -> builtIn.runs() == 1, overall);
    double laterRuns = noise(families, builtIn -> builtIn.runs() > 1, Math.sqrt(firstRun));
    IntervalScale noise = new IntervalScale(rounded(firstRun), rounded(laterRuns), 1, 0);
    List<Weighted> far = weighted(families, builtIn -> !builtIn.isNear());
    return far.isEmpty()
        ? noise
        : new IntervalScale(
            noise.firstRunNoise(),
            noise.runNoise(),
            rounded(factor(far, miss -> modelScore(miss, noise), overall)),
            inSteps(quantile(far, miss -> miss.builtIn().modelError())));
  }

  /** Noise is part of every miss, so far trials that came close show it to be small too. */
  private static double noise(
      List<FamilyErrors> families, Predicate<Uncertainty> kind, double prior) {
    return Math.min(
        factor(weighted(families, kind.and(Uncertainty::isNear)), Calibrator::wholeScore, prior),
        factor(
            weighted(families, kind),
            miss -> neededSigma(miss) / miss.builtIn().runNoise(),
            prior));
  }

  private static double neededSigma(Miss miss) {
    return Interval.sigmaToReach(miss.logError());
  }

  private static double wholeScore(Miss miss) {
    return neededSigma(miss) / miss.builtIn().sigma();
  }

  /** Of what the calibrated noise leaves unexplained. */
  private static double modelScore(Miss miss, IntervalScale noise) {
    return Uncertainty.of(neededSigma(miss), noise.apply(miss.builtIn()).runNoise(), 1).modelError()
        / miss.builtIn().modelError();
  }

  /** Pairs among n runs say no more than n - 1 trials, and weigh no more. */
  private static List<Weighted> weighted(List<FamilyErrors> families, Predicate<Uncertainty> kind) {
    List<Weighted> all = new ArrayList<>();
    for (FamilyErrors family : families) {
      List<Miss> misses =
          family.misses().stream().filter(miss -> kind.test(miss.builtIn())).toList();
      Set<String> runs = new HashSet<>();
      for (Miss miss : misses) {
        runs.add(miss.jobId());
        runs.add(miss.baselineJobId());
      }
      misses.forEach(
          miss -> all.add(new Weighted(miss, Math.min(1, (runs.size() - 1.0) / misses.size()))));
    }
    return all;
  }

  /** Variances are averaged, so a few bad trials widen more than a few good ones narrow. */
  private static double factor(List<Weighted> trials, ToDoubleFunction<Miss> score, double prior) {
    double count = count(trials);
    double seen = quantile(trials, score);
    return Math.sqrt((count * seen * seen + PRIOR_TRIALS * prior * prior) / (count + PRIOR_TRIALS));
  }

  /** The next run joins the sample, which half a trial allows for without covering too much. */
  private static double quantile(List<Weighted> trials, ToDoubleFunction<Miss> score) {
    record Scored(double score, double weight) {}
    List<Scored> sorted =
        trials.stream()
            .map(trial -> new Scored(score.applyAsDouble(trial.miss()), trial.weight()))
            .sorted(Comparator.comparingDouble(Scored::score))
            .toList();
    // Less a rounding error, which depends on the order of the families.
    double left = COVERAGE * (count(trials) + 0.5) - 1e-9;
    double reached = 0;
    for (int i = 0; i < sorted.size() && left > 0; i++) {
      reached = sorted.get(i).score();
      left -= sorted.get(i).weight();
    }
    return reached;
  }

  private static double count(List<Weighted> trials) {
    return trials.stream().mapToDouble(Weighted::weight).sum();
  }

  private static double rounded(double factor) {
    return inSteps(Math.max(NARROWEST, factor));
  }

  private static double inSteps(double value) {
    return Math.pow(STEP, Math.rint(Math.log(value) / Math.log(STEP)));
  }
}
