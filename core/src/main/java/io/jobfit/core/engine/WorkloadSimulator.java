package io.jobfit.core.engine;

import java.io.Serializable;
import java.util.List;

/** Runs jobs that compete for one cluster, first come first served. */
public interface WorkloadSimulator extends Serializable {
  /** A job's demand on a cluster, in the simulator's own terms. */
  interface Load {}

  /**
   * One job of a workload.
   *
   * @param arrival the earliest that it may launch, in seconds
   * @param after the positions of the earlier jobs that must finish first
   * @param gap the seconds from its arrival, or the end of those jobs, to its launch
   */
  record SubmittedJob(Load load, double arrival, List<Integer> after, double gap) {}

  /** A job that keeps some containers for so long, on a cluster that fits that many like them. */
  Load containers(int count, int fitting, int nodes, double seconds);

  /** When each job ends, if each job's own times are so many times as long. */
  double[] finishes(List<SubmittedJob> jobs, double stretch);
}
