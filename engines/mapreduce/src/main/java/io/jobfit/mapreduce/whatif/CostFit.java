package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/**
 * Fits one side's cost factors to its tasks' times, under one {@link Explanation}. Least squares
 * pull each factor toward its {@linkplain Priors prior value}, and keep it within what a machine
 * can do.
 *
 * <p>One run cannot tell all factors apart, so the width of each prior decides where the time goes.
 * Hadoop's own costs are much the same in every job. The user's function may cost anything, and
 * takes what nothing else explains where it runs. In a shuffle, that time is a wait.
 */
@SuppressWarnings("EnumOrdinal") // Factors and phases index the matrices.
final class CostFit {
  private static final CostFactor[] FACTORS = CostFactor.values();
  private static final int SETUP = CostFactor.SETUP_CPU_COST.ordinal();
  private static final int CLEANUP = CostFactor.CLEANUP_CPU_COST.ordinal();

  /**
   * After the factors come more unknowns: a reducer's wait, the warm-up of its merge, and what the
   * saturated disk and link add.
   */
  private static final int WAIT = FACTORS.length;

  private static final int WARM_UP = WAIT + 1;
  private static final int DISK = WAIT + 2;
  private static final int LINK = WAIT + 3;
  private static final int UNKNOWNS = WAIT + 4;

  /** A factor's standard deviation before the fit, relative to its typical value. */
  private static final double PRIOR_DEVIATION = 0.6;

  private static final double DEVIATION_WHEN_MEASURED = 0.25;
  private static final double LEAST_SHARE_OF_TYPICAL = 0.1;

  private static final double WARM_UP_DEVIATION_SECONDS = 0.8;
  private static final double SLOW_START_SECONDS = 6;

  private final SideEvidence evidence;
  private final Priors priors;
  private final Explanation explanation;

  private final List<Stretch> stretches;

  private CostFit(SideEvidence evidence, Explanation explanation) {
    this.evidence = evidence;
    this.priors = evidence.priors().under(explanation);
    this.explanation = explanation;
    this.stretches = evidence.stretches();
  }

  static Costs of(SideEvidence evidence, Explanation explanation) {
    return new CostFit(evidence, explanation).solve();
  }

  private Costs solve() {
    double[] most = new double[UNKNOWNS];
    Arrays.setAll(most, i -> i < WAIT ? FACTORS[i].mostNanos() : Double.POSITIVE_INFINITY);
    most[SETUP] = Math.max(1e6, evidence.shortestSeconds() * 1e9);
    double[] prior = Arrays.copyOf(priors.nanosOf(factor -> true), most.length);
    prior[SETUP] = Math.min(prior[SETUP], most[SETUP]);
    prior[DISK] = explanation.diskNanos();
    prior[LINK] = explanation.networkNanos();
    double[] least = MathArrays.scale(LEAST_SHARE_OF_TYPICAL, prior);
    BoundedRidge ridge = new BoundedRidge(prior, priorDeviations(prior), least, most);
    for (Stretch stretch : stretches) {
      ridge.observe(coefficients(stretch), stretch.seconds() * 1e9, stretch.noiseSeconds() * 1e9);
    }
    if (evidence.hasCpuTime()) {
      observeCpuTime(ridge, prior);
    }
    double[] solved = ridge.solve();
    return replayed(solved, ridge.varianceExplained());
  }

  private double[] coefficients(Stretch stretch) {
    double[] all = Arrays.copyOf(stretch.units(), UNKNOWNS);
    all[WAIT] = stretch.units(CostFactor.NETWORK_COST) > 0 ? 1 : 0;
    all[WARM_UP] = stretch.has(Phase.MERGE) && !stretch.has(Phase.CLEANUP) ? 1 : 0;
    all[DISK] = stretch.modelled(Explanation.deviceNanos(evidence.demand().sharing(), 0)) * 1e9;
    all[LINK] = stretch.modelled(Explanation.deviceNanos(0, evidence.demand().sharing())) * 1e9;
    return all;
  }

  private double deviceSeconds(Stretch stretch, double[] values) {
    double[] units = coefficients(stretch);
    return (units[DISK] * values[DISK] + units[LINK] * values[LINK]) / 1e9;
  }

  /**
   * Where the CPU counter and a slow start account for a task's whole time, the counter tells its
   * work on data from its start. The longer it waited besides, the less the counter says.
   */
  private void observeCpuTime(BoundedRidge ridge, double[] prior) {
    double[] units = new double[UNKNOWNS];
    double seconds = 0;
    for (Stretch stretch : stretches) {
      seconds += stretch.weight() * (stretch.seconds() - deviceSeconds(stretch, prior));
      for (int i = 0; i < WAIT; i++) {
        units[i] += i == SETUP || i == CLEANUP ? 0 : stretch.weight() * stretch.units()[i];
      }
    }
    double work = CpuCounter.workIn(evidence.cpuSeconds() - evidence.traces().startSeconds());
    double waited = Math.max(0, seconds - work - SLOW_START_SECONDS);
    ridge.observe(
        units, work / evidence.demand().slowdown() * 1e9, (0.15 + 0.25 * work + waited) * 1e9);
  }

  private double[] priorDeviations(double[] prior) {
    double[] deviations = MathArrays.scale(PRIOR_DEVIATION, prior);
    double setupDeviation = deviations[SETUP];
    int user = evidence.userCost().ordinal();
    deviations[user] = 2 * prior[user];
    deviations[WAIT] = 1e6;
    deviations[DISK] += 1e-6;
    deviations[LINK] += 1e-6;
    deviations[WARM_UP] = WARM_UP_DEVIATION_SECONDS * 1e9;
    for (Stretch stretch : stretches) {
      double modelled = stretch.modelled(prior) + deviceSeconds(stretch, prior);
      double unexplained = (stretch.seconds() - modelled) * 1e9 - setupDeviation;
      if (stretch.units()[user] > 0) {
        deviations[user] =
            Math.max(deviations[user], stretch.weight() * unexplained / stretch.units()[user]);
      } else if (stretch.has(Phase.SHUFFLE)) {
        deviations[WAIT] =
            Math.max(
                deviations[WAIT],
                stretch.weight() * (unexplained - PRIOR_DEVIATION * modelled * 1e9));
      }
    }
    for (CostFactor factor : FACTORS) {
      int i = factor.ordinal();
      deviations[i] += priors.trust(factor) * (prior[i] * DEVIATION_WHEN_MEASURED - deviations[i]);
    }
    // A job's classes load, its code warms up and its output commits in anything up to the time of
    // the JVM's start. A trace times only the last of these apart.
    deviations[CLEANUP] = setupDeviation / 2;
    return deviations;
  }

  /**
   * Replays the fitted model. Where a stretch was quicker than modelled, all its work is scaled
   * down. Where it was slower, the rest is a fixed time, which does not grow with the data.
   */
  private Costs replayed(double[] solved, double[] varianceExplained) {
    Phase[] phases = Phase.values();
    double[] observed = new double[phases.length];
    double[] modelled = new double[phases.length];
    double[] fixed = new double[phases.length];
    double wait = solved[WAIT] / 1e9;
    for (Stretch stretch : stretches) {
      double waits = coefficients(stretch)[WAIT] * wait + deviceSeconds(stretch, solved);
      double work = stretch.modelled(solved);
      double rest = stretch.seconds() - waits - work;
      fixed[stretch.to().ordinal()] += stretch.weight() * rest;
      for (Phase phase : phases) {
        if (stretch.has(phase)) {
          observed[phase.ordinal()] += stretch.weight() * (stretch.seconds() - waits);
          modelled[phase.ordinal()] += stretch.weight() * work;
        }
      }
    }
    double[] corrections = new double[phases.length];
    // A stretch too short to time says little about what it would take with more to do.
    Arrays.setAll(
        corrections, i -> Math.min(1, (Math.max(0, observed[i]) + 0.1) / (modelled[i] + 0.1)));
    Arrays.setAll(fixed, i -> Math.max(0, fixed[i]));
    return new Costs(
        Arrays.copyOf(solved, WAIT),
        Explanation.deviceNanos(
            explanation.diskNanos() > 0 ? solved[DISK] : 0,
            explanation.networkNanos() > 0 ? solved[LINK] : 0),
        varianceExplained,
        corrections,
        fixed,
        wait,
        1);
  }
}
