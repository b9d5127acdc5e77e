package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.profile.CostFactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Fits cost factors to task times, by least squares that keep every factor positive and pull it
 * toward its {@linkplain Priors prior value}.
 *
 * <p>One run cannot tell all factors apart, so the width of each prior decides where the time goes.
 * Hadoop's own costs are much the same in every job. The user's function may cost anything, and
 * takes what nothing else explains.
 */
@SuppressWarnings("EnumOrdinal") // Factors and phases index the matrices.
final class CostFit {
  private static final CostFactor[] FACTORS = CostFactor.values();
  private static final int PHASES = Phase.values().length;

  /** A factor's standard deviation before the fit, relative to its typical value. */
  private static final double PRIOR_DEVIATION = 0.6;

  private static final double DEVIATION_WHEN_MEASURED = 0.25;
  private static final double LEAST_SHARE_OF_TYPICAL = 0.1;

  /** The mean time of some tasks in some phases, and the work of one of them there, by factor. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Equation(
      Set<Phase> phases, double[] units, double seconds, double noiseSeconds, double weight) {

    double modelled(double[] nanos) {
      double sum = 0;
      for (int i = 0; i < units.length; i++) {
        sum += units[i] * nanos[i];
      }
      return sum / 1e9;
    }
  }

  private final List<Equation> rows = new ArrayList<>();
  private final CostFactor userCost;
  private final Priors priors;

  CostFit(CostFactor userCost, Priors priors) {
    this.userCost = userCost;
    this.priors = priors;
  }

  /**
   * Adds the mean time that some tasks spent from one phase to another.
   *
   * @param noise the time's standard error, as a share of it
   * @param weight the tasks' share of their side; 0 for a row that overlaps others
   * @param task does the work of one such task
   */
  void add(
      Phase from, Phase to, double seconds, double noise, double weight, Consumer<PhaseWork> task) {
    Equation row =
        new Equation(
            EnumSet.range(from, to),
            new double[FACTORS.length],
            seconds,
            0.05 + noise * seconds,
            weight);
    task.accept(
        (phase, factor, units) ->
            row.units[factor.ordinal()] += row.phases.contains(phase) ? units : 0);
    rows.add(row);
  }

  /** Fits the factors. No task's start can have taken longer than the shortest whole task. */
  Costs solve(double shortestTaskSeconds) {
    int setup = CostFactor.SETUP_CPU_COST.ordinal();
    double[] most = new double[FACTORS.length];
    Arrays.fill(most, Double.POSITIVE_INFINITY);
    most[setup] = Math.max(1e6, shortestTaskSeconds * 1e9);
    double[] prior = Arrays.stream(FACTORS).mapToDouble(priors::nanos).toArray();
    prior[setup] = Math.min(prior[setup], most[setup]);
    double[] least = Arrays.stream(prior).map(nanos -> nanos * LEAST_SHARE_OF_TYPICAL).toArray();

    BoundedRidge ridge = new BoundedRidge(prior, priorDeviations(prior), least, most);
    for (Equation row : rows) {
      ridge.observe(row.units, row.seconds * 1e9, row.noiseSeconds * 1e9);
    }
    double[] nanos = ridge.solve();
    return new Costs(nanos, ridge.varianceExplained(), corrections(nanos), 1);
  }

  private double[] priorDeviations(double[] prior) {
    double[] priorDeviations = Arrays.stream(prior).map(nanos -> nanos * PRIOR_DEVIATION).toArray();
    double setupDeviation = priorDeviations[CostFactor.SETUP_CPU_COST.ordinal()];
    int user = userCost.ordinal();
    priorDeviations[user] = 2 * prior[user];
    for (Equation row : rows) {
      if (row.units[user] > 0) {
        double unexplained = (row.seconds - row.modelled(prior)) * 1e9 - setupDeviation;
        priorDeviations[user] =
            Math.max(priorDeviations[user], row.weight * unexplained / row.units[user]);
      }
    }
    for (CostFactor factor : FACTORS) {
      int i = factor.ordinal();
      priorDeviations[i] +=
          priors.trust(factor) * (prior[i] * DEVIATION_WHEN_MEASURED - priorDeviations[i]);
    }
    // A job's classes load, its code warms up and its output commits in anything up to the time of
    // the JVM's start. A trace times only the last of these apart.
    priorDeviations[CostFactor.CLEANUP_CPU_COST.ordinal()] = setupDeviation / 2;
    return priorDeviations;
  }

  /** Replays the fitted model, and keeps what it missed in each stretch of phases. */
  private double[] corrections(double[] nanos) {
    double[] observed = new double[PHASES];
    double[] modelled = new double[PHASES];
    for (Equation row : rows) {
      for (Phase phase : row.phases) {
        observed[phase.ordinal()] += row.weight * row.seconds;
        modelled[phase.ordinal()] += row.weight * row.modelled(nanos);
      }
    }
    double[] corrections = new double[PHASES];
    for (int phase = 0; phase < PHASES; phase++) {
      // A stretch too short to time says little about what it would take with more to do.
      corrections[phase] = (observed[phase] + 0.1) / (modelled[phase] + 0.1);
    }
    return corrections;
  }
}
