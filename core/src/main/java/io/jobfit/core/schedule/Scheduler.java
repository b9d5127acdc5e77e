package io.jobfit.core.schedule;

import java.util.List;

/** Turns a job's tasks into its schedule. */
@FunctionalInterface
public interface Scheduler {
  /** Follows every task. */
  Scheduler TASK_BY_TASK = job -> alone(job, false);

  /** Moves tasks in groups, so that its cost hardly grows with their number. */
  Scheduler FAST = job -> alone(job, true);

  Schedule run(JobLoad job);

  private static Schedule alone(JobLoad job, boolean grouped) {
    List<Workload.Entry> one = List.of(new Workload.Entry(job, 0, List.of(), 0));
    return new Simulation(new Workload(one, Workload.Order.FIFO), grouped, null).run().get(0);
  }
}
