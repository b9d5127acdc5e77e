package io.jobfit.mapreduce.sizing;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.schedule.TaskLoad;
import io.jobfit.mapreduce.schedule.TaskTimeSpread;
import io.jobfit.mapreduce.schedule.Workload;
import java.util.List;

/** Simulates a workload by the map and reduce tasks of its jobs. */
public record MapReduceSimulator() implements WorkloadSimulator {
  @Override
  public Load wholeCluster(int nodes, double seconds) {
    TaskLoad all = new TaskLoad(1, seconds, TaskTimeSpread.EVEN, Contention.NONE, 1);
    return new Workload.Entry(
        new JobLoad(all, TaskLoad.NONE, nodes, true, 1, 0, Delays.NONE), 0, List.of(), 0);
  }

  @Override
  public double finish(List<Submission> jobs, double stretch) {
    return new Workload(
            jobs.stream().map(job -> entry(job).stretched(stretch)).toList(), Workload.Order.FIFO)
        .finish();
  }

  private static Workload.Entry entry(Submission job) {
    Workload.Entry alone = (Workload.Entry) job.load();
    return new Workload.Entry(
        alone.load(), job.arrival(), job.after(), alone.masterShare(), job.gap());
  }
}
