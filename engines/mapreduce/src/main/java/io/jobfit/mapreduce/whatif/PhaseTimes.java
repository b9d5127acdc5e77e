package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.profile.CostFactor;

/** A mean task's seconds in each phase, alone on its node. */
@SuppressWarnings("EnumOrdinal") // The search reads these millions of times.
public final class PhaseTimes {
  private static final Phase[] ALL = Phase.values();
  private static final int PHASES = ALL.length;

  private final Costs costs;
  private final double[] seconds = new double[PHASES];
  private double total;

  /** The work on data, without the replay's corrections: those are mostly waits. */
  private double work;

  private double startShare = 1;

  private final double sharing;

  /** The time outside its setup and cleanup that does not grow with the data. */
  private double idle;

  /**
   * For tasks that take turns at a saturated device with so many. See {@link TaskDemand#sharing}.
   */
  PhaseTimes(Costs costs, double sharing) {
    this.costs = costs;
    this.sharing = sharing;
  }

  /** Adds the time that no work explains, with this wait in the shuffle. */
  void addUnexplained(double waitSeconds) {
    for (Phase phase : ALL) {
      double time = costs.fixedSeconds(phase) + (phase == Phase.SHUFFLE ? waitSeconds : 0);
      seconds[phase.ordinal()] += time;
      total += time;
      idle += phase == Phase.SETUP || phase == Phase.CLEANUP ? 0 : time;
    }
  }

  /** Adds the work of a kind of task that makes up this share of all. */
  PhaseWork forShare(double share) {
    return (phase, factor, units) -> add(phase, factor, units * share);
  }

  private void add(Phase phase, CostFactor factor, double units) {
    double time = costs.seconds(phase, factor, units, sharing);
    seconds[phase.ordinal()] += time;
    total += time;
    if (phase != Phase.SETUP && phase != Phase.CLEANUP) {
      work += units * costs.nanos(factor) / 1e9;
    }
  }

  /** Takes some seconds off the setup, and a share off all else. */
  void discount(double setupSeconds, double share) {
    total = 0;
    double start = Math.min(setupSeconds, seconds(Phase.SETUP) * 2 / 3);
    startShare = 1 - start / Math.max(1e-9, seconds(Phase.SETUP));
    work *= 1 - share;
    for (int phase = 0; phase < PHASES; phase++) {
      boolean setup = phase == Phase.SETUP.ordinal();
      seconds[phase] = setup ? seconds[phase] - start : seconds[phase] * (1 - share);
      total += seconds[phase];
    }
  }

  /** How much longer a task takes to start than on the nodes that it ran on. */
  double setupRatio() {
    return costs.setupRatio();
  }

  public double seconds(Phase phase) {
    return seconds[phase.ordinal()];
  }

  public double total() {
    return total;
  }

  /** The time that a task takes even with no data. */
  public double fixed() {
    return seconds(Phase.SETUP) + seconds(Phase.CLEANUP);
  }

  double work() {
    return work;
  }

  /** This task's start relative to the fitted one, which the profiler and other nodes change. */
  double startScale() {
    return startShare * setupRatio();
  }

  /** The share of the time that grows with the data. */
  double variableShare() {
    return total > 0 ? Math.max(0, 1 - (fixed() + idle) / total) : 0;
  }
}
