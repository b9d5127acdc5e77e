package io.jobfit.mapreduce.schedule;

import java.util.List;

/** Turns a job's tasks into its schedule. */
@FunctionalInterface
public interface Scheduler {
  /** Follows every task. */
  Scheduler TASK_BY_TASK =
      job -> new ClusterWorkload.JobEntry(job, 0, List.of(), 0).alone().schedules(false).get(0);

  /** Merges ends that nearly coincide, so that its cost hardly grows with the number of tasks. */
  Scheduler FAST = job -> new FastSimulation(job).run();

  Schedule run(JobLoad job);
}
