package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * The mean time that some tasks spent between two marks in their history, and what one of them did
 * there.
 *
 * @param units the work, by cost factor
 * @param seconds as if the task had been alone on its node
 * @param weight the tasks' share of their side; 0 for a stretch that lies inside another
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // Never compared; factors index arrays.
record Stretch(
    Phase from, Phase to, double[] units, double seconds, double noiseSeconds, double weight) {
  private static final int FACTORS = CostFactor.values().length;

  /** What the model itself gets wrong, however many tasks there are. */
  private static final double MODEL_NOISE = 0.03;

  /** How much tasks of one size differ, at least. */
  private static final double TASK_NOISE = 0.1;

  /**
   * Tasks of like size.
   *
   * @param share their share of their side
   * @param task does the work of their mean
   */
  record Of(Tasks tasks, double share, Consumer<PhaseWork> task) {
    /** A stretch that no other covers. */
    Stretch between(Phase from, Phase to, ToDoubleFunction<Attempt> seconds) {
      double noise = Math.max(TASK_NOISE, tasks.variation(seconds)) / Math.sqrt(tasks.count());
      return stretch(from, to, tasks.mean(seconds), Math.hypot(MODEL_NOISE, noise), share);
    }

    /** A part of another stretch, whose border the model only roughly knows. */
    Stretch roughlyBetween(Phase from, Phase to, ToDoubleFunction<Attempt> seconds) {
      return stretch(from, to, tasks.mean(seconds), 0.3, 0);
    }

    private Stretch stretch(Phase from, Phase to, double seconds, double noise, double weight) {
      Stretch stretch =
          new Stretch(from, to, new double[FACTORS], seconds, 0.05 + noise * seconds, weight);
      task.accept(
          (phase, factor, units) ->
              stretch.units[factor.ordinal()] += stretch.has(phase) ? units : 0);
      return stretch;
    }
  }

  boolean has(Phase phase) {
    return from.compareTo(phase) <= 0 && phase.compareTo(to) <= 0;
  }

  double units(CostFactor factor) {
    return units[factor.ordinal()];
  }

  /** What the work takes at these costs, which are by factor. */
  double modelled(double[] nanos) {
    double sum = 0;
    for (int i = 0; i < units.length; i++) {
      sum += units[i] * nanos[i];
    }
    return sum / 1e9;
  }

  /** The mean of two classes of tasks, between the same marks. */
  Stretch with(Stretch other) {
    double own = weight / (weight + other.weight);
    double[] mean = new double[FACTORS];
    Arrays.setAll(mean, i -> own * units[i] + (1 - own) * other.units[i]);
    return new Stretch(
        from,
        to,
        mean,
        own * seconds + (1 - own) * other.seconds,
        own * noiseSeconds + (1 - own) * other.noiseSeconds,
        weight + other.weight);
  }
}
