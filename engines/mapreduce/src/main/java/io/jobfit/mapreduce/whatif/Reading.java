package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.ArrayList;
import java.util.List;

/**
 * A measured time on the wall clock, and what its parts would be at typical costs.
 *
 * @param fixed the part that needs a core and is known
 * @param computing the part that is Hadoop's own computing
 * @param credit what is taken off once the tasks' wait for a core has been put on
 * @param disk what the node's writes take at one nanosecond a byte; {@code network} likewise
 * @param unexplained the probability that it also holds time that is none of those
 */
record Reading(
    TaskDemand demand,
    double seconds,
    double noise,
    double fixed,
    double computing,
    double credit,
    double disk,
    double network,
    double unexplained) {
  /** How often a stretch holds time that is not modelled. Hadoop 1 sleeps between its fetches. */
  private static final double UNEXPLAINED = 0.03;

  private static final double UNEXPLAINED_IN_HADOOP_1 = 0.5;

  /** The same where the user's function runs, and no trace timed it. */
  private static final double USERS_OWN = 0.95;

  /** How often tasks are off the CPU for another cause, such as reading or calling a service. */
  private static final double OTHER_WAITS = 0.4;

  /** What compiling adds to a stretch. */
  private static final double WARM_UP_SECONDS = 0.7;

  private static final double FIXED_VARIANCE = 0.25;
  private static final double WORK_VARIANCE = 0.06;
  private static final double DEVICE_VARIANCE = 0.08;

  /** Of a side's phases, of the differences between its reducers, and of its time off the CPU. */
  static List<Reading> of(SideEvidence side, Generation generation) {
    Priors priors = side.priors();
    TaskDemand demand = side.demand();
    boolean userTimed = priors.trust(side.userCost()) > 0;
    double[] computing = priors.nanosOf(Priors.COMPUTING::contains);
    double[] rest =
        priors.nanosOf(
            factor ->
                !Priors.COMPUTING.contains(factor) && (userTimed || factor != side.userCost()));
    double[] disk = Explanation.deviceNanos(demand.neighbours(), 0);
    double[] network = Explanation.deviceNanos(0, demand.neighbours());
    double start = priors.nanos(CostFactor.SETUP_CPU_COST) / 1e9;
    double slowdown = demand.slowdown();
    List<Reading> readings = new ArrayList<>();
    double wall = 0;
    double diskInAll = 0;
    double networkInAll = 0;
    for (Stretch stretch : side.meanStretches()) {
      double unexplained =
          !userTimed && stretch.units(side.userCost()) > 0
              ? USERS_OWN
              : generation == Generation.HADOOP_1 ? UNEXPLAINED_IN_HADOOP_1 : UNEXPLAINED;
      Reading one =
          new Reading(
              demand,
              stretch.seconds() * slowdown,
              stretch.noiseSeconds() * slowdown + WARM_UP_SECONDS,
              stretch.modelled(rest) + WARM_UP_SECONDS,
              stretch.modelled(computing),
              0,
              stretch.modelled(disk),
              stretch.modelled(network),
              unexplained);
      readings.add(one);
      wall += stretch.weight() * one.seconds;
      diskInAll += stretch.weight() * one.disk;
      networkInAll += stretch.weight() * one.network;
      if (one.network > 0 && !stretch.has(Phase.REDUCE)) {
        // The largest reducer has the node to itself in the end, so its time grows by less.
        double alone = 1 / Math.sqrt(demand.neighbours());
        SideEvidence.Growth growth = side.shuffleGrowth();
        readings.add(
            new Reading(
                demand,
                growth.seconds() * slowdown,
                Math.hypot(growth.error() * slowdown, one.noise),
                Math.max(0, one.fixed - start),
                one.computing,
                0,
                one.disk * alone,
                one.network * alone,
                UNEXPLAINED));
      }
    }
    if (side.hasCpuTime()) {
      double cpu = side.cpuSeconds() / TaskDemand.CORES_PER_TASK;
      readings.add(
          new Reading(
              demand,
              wall - cpu,
              start + 0.15 * cpu,
              start + cpu,
              0,
              cpu,
              diskInAll,
              networkInAll,
              OTHER_WAITS));
    }
    return readings;
  }

  /**
   * The density of this reading.
   *
   * @param crowding how much longer all computing takes, for want of a core
   */
  double likelihood(double crowding, double slowness, double diskNanos, double networkNanos) {
    double known = crowding * fixed - credit;
    double work = crowding * slowness * computing;
    double devices = diskNanos * disk + networkNanos * network;
    double variance =
        noise * noise
            + (credit > 0 ? WORK_VARIANCE : FIXED_VARIANCE) * known * known
            + WORK_VARIANCE * work * work
            + DEVICE_VARIANCE * devices * devices;
    double miss = seconds - known - work - devices;
    // Student's t with five degrees of freedom, whose tails forgive a wrong model.
    double spread = 1 + miss * miss / variance / 5;
    double bell = 1 / (spread * spread * spread);
    return (1 - unexplained) * 0.38 * bell / Math.sqrt(variance)
        + unexplained * (miss > 0 ? 1 : bell) / (4 * (Math.abs(seconds) + noise));
  }
}
