package io.jobfit.mapreduce.schedule;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Jobs on one cluster, which wait for each other or compete for its capacity. */
public record ClusterWorkload(List<JobEntry> jobs, Order order) {

  /** Which job gets capacity that becomes free. */
  public enum Order {
    /** The one that was launched first. */
    FIFO,
    /** The one that uses least. */
    FAIR
  }

  /**
   * One job of the workload.
   *
   * @param arrival the earliest that it may launch, in seconds
   * @param after the positions of the earlier entries that must finish first
   * @param masterShare the share of the pool that its application master takes
   * @param gap the seconds that pass between its arrival, or the end of those entries, and its
   *     launch
   */
  public record JobEntry(
      JobLoad load, double arrival, List<Integer> after, double masterShare, double gap)
      implements WorkloadSimulator.Load {
    public JobEntry(JobLoad load, double arrival, List<Integer> after, double masterShare) {
      this(load, arrival, after, masterShare, 0);
    }

    /** The workload of this job alone. */
    public ClusterWorkload alone() {
      return new ClusterWorkload(List.of(this), Order.FIFO);
    }

    /** With all of the job's own times so many times as long. */
    public JobEntry stretched(double by) {
      JobLoad slower =
          new JobLoad(
              load.maps().times(by),
              load.reduces().times(by),
              load.nodes(),
              load.sharedPool(),
              load.slowstart(),
              load.earlyShare(),
              load.delays().times(by));
      return new JobEntry(slower, arrival, after, masterShare, gap);
    }
  }

  /** When one task would run. {@code job} is the position of its entry. */
  public record ScheduledTask(int job, TaskType side, int index, double start, double finish) {}

  /** Each job's schedule, and every task in starting order. */
  public record TaskTimeline(List<Schedule> jobs, List<ScheduledTask> tasks) {}

  public ClusterWorkload {
    for (int i = 0; i < jobs.size(); i++) {
      for (int earlier : jobs.get(i).after()) {
        if (earlier < 0 || earlier >= i) {
          throw new IllegalArgumentException("Job " + i + " cannot wait for job " + earlier);
        }
      }
    }
  }

  /** When its last job ends. */
  public double finish() {
    return Arrays.stream(finishes()).max().orElseThrow();
  }

  /** When each job ends, with tasks moved in groups to save time. */
  public double[] finishes() {
    return schedules(true).stream().mapToDouble(Schedule::finish).toArray();
  }

  List<Schedule> schedules(boolean grouped) {
    return new Simulation(this, grouped, null).run();
  }

  /** Simulates it task by task. */
  public TaskTimeline simulate() {
    List<ScheduledTask> tasks = new ArrayList<>();
    List<Schedule> schedules = new Simulation(this, false, tasks).run();
    tasks.sort(
        Comparator.comparingDouble(ScheduledTask::start)
            .thenComparing(ScheduledTask::job)
            .thenComparing(ScheduledTask::index));
    return new TaskTimeline(schedules, tasks);
  }
}
