package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.TaskConcurrency;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * How much of a node one side's tasks ask for. See {@link Contention}.
 *
 * <p>History shows a task's CPU time, but not what else it waited for. Where tasks shared a node,
 * that wait is put down to a disk that they kept busy, so that packing in more is not taken for
 * free. Tasks that had a node to themselves, with cores to spare, show their demand for what it is:
 * as far as they kept a core busy, more of them fit until the cores are full.
 */
record TaskDemand(
    Contention contention, TaskConcurrency concurrency, double neighbours, double cores) {
  /** What a task's JVM keeps busy on average, with its compiler and its other threads. */
  static final double CORES_PER_TASK = 1.25;

  /** A JVM compiles while it starts, before the CPU counter begins. */
  private static final double CORES_WHILE_STARTING = 1.5;

  /** For Hadoop 0.20, which has no CPU counter. */
  private static final double USUAL_CPU_SHARE = 0.7;

  private static final double MOST_CORES_PER_TASK = 2;

  /** The system and Hadoop's daemons need the rest. */
  private static final double FREE_SHARE_OF_CORES = 0.9;

  static TaskDemand of(Observation observed, TaskType side, int allCores, double coreShare) {
    double cores = allCores * coreShare;
    Tasks tasks = observed.tasks(side);
    double wall = Math.max(0.1, observed.meanWorkSeconds(side));
    double neighbours = Math.max(1, tasks.mean(observed.concurrency()::neighbours));
    double start = observed.run().uber() ? 0 : CostFactor.SETUP_CPU_COST.typicalNanos() / 1e9;
    start = Math.min(start, wall / 2);
    double counted =
        tasks.has(Counter.CPU_MILLISECONDS)
            ? tasks.mean(Counter.CPU_MILLISECONDS) / 1000
            : USUAL_CPU_SHARE * (wall - start);
    double cpuUse = neighbours * (counted + CORES_WHILE_STARTING * start) / cores / wall;
    if (coreShare < 1 && neighbours * CORES_PER_TASK >= cores) {
      cpuUse = 1;
    }
    double waitUse = Math.max(0, 1 - (counted + start) / wall) * (1 - 1 / neighbours);
    double load =
        Contention.demandAt(
            Math.min(0.97, Math.max(cpuUse, 1 - (1 - Math.min(1, cpuUse)) * (1 - waitUse))));
    double most = Math.min(1 / coreShare, Math.max(MOST_CORES_PER_TASK / cores, 1.5 / neighbours));
    double steady = Math.min(1, (counted + start) / wall);
    double knee = cpuUse < FREE_SHARE_OF_CORES ? FREE_SHARE_OF_CORES * steady / neighbours : 0;
    return new TaskDemand(
        new Contention(Math.min(most, load / neighbours), knee),
        observed.concurrency(),
        neighbours,
        cores);
  }

  /** How much longer their computing would have taken, with only this share of the cores. */
  double crowding(double coreShare) {
    return Math.max(slowdown(), neighbours * CORES_PER_TASK / (cores * coreShare));
  }

  /** How much the mean task was slowed by its neighbours. */
  double slowdown() {
    return contention.slowdown(neighbours);
  }

  /**
   * The tasks that took turns at a node's saturated device, less the slowdown that the scheduler
   * puts on all of a task's time.
   */
  double sharing() {
    return sharing(1, 1);
  }

  /** The same with so many times the tasks on each node, and so many times the cores. */
  double sharing(double tasksRatio, double coreRatio) {
    double tasks = Math.max(1, neighbours * tasksRatio);
    return Math.max(1, tasks / coreRatio) / contention.onNodes(coreRatio).slowdown(tasks);
  }

  /** What a stretch of this attempt's life would have taken alone on its node. */
  double uncontendedSeconds(Attempt attempt, long fromMs, long toMs) {
    return Math.max(0, toMs - fromMs)
        / 1000.0
        / contention.slowdown(concurrency.neighbours(attempt));
  }

  double uncontendedSeconds(Attempt attempt) {
    return uncontendedSeconds(attempt, attempt.startMs(), attempt.finishMs());
  }
}
