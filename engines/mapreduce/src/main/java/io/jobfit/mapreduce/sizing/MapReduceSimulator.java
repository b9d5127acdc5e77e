package io.jobfit.mapreduce.sizing;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.mapreduce.schedule.ClusterWorkload;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.schedule.TaskLoad;
import io.jobfit.mapreduce.schedule.TaskTimeSpread;
import java.util.List;

/** Simulates a workload by the map and reduce tasks of its jobs. */
public record MapReduceSimulator() implements WorkloadSimulator {
  @Override
  public Load containers(int count, int fitting, int nodes, double seconds) {
    TaskLoad all = new TaskLoad(count, seconds, TaskTimeSpread.EVEN, Contention.NONE, fitting);
    return new ClusterWorkload.JobEntry(
        new JobLoad(all, TaskLoad.NONE, nodes, true, 1, 0, Delays.NONE), 0, List.of(), 0);
  }

  @Override
  public double[] finishes(List<SubmittedJob> jobs, double stretch) {
    return new ClusterWorkload(
            jobs.stream().map(job -> entry(job).stretched(stretch)).toList(),
            ClusterWorkload.Order.FIFO)
        .finishes();
  }

  private static ClusterWorkload.JobEntry entry(SubmittedJob job) {
    ClusterWorkload.JobEntry alone = (ClusterWorkload.JobEntry) job.load();
    return new ClusterWorkload.JobEntry(
        alone.load(), job.arrival(), job.after(), alone.masterShare(), job.gap());
  }
}
