package io.jobfit.mapreduce.relative;

import io.jobfit.contract.Stamps;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.SchedulerDelays;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.trace.MeasuredCosts;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Prediction;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a relative model needs of one profiled job of a training benchmark.
 *
 * @param cores of one node
 * @param delaySeconds the job's time before its first task and after its last
 * @param workSeconds see {@link Prediction#workSeconds}
 */
public record BenchmarkRun(
    String nodeType,
    String benchmark,
    String job,
    String jobId,
    long startMs,
    int cores,
    double delaySeconds,
    double workSeconds,
    List<MeasuredTask> tasks)
    implements Serializable {
  /** More tasks of one job teach no more, and would fill the driver. */
  private static final int MOST_TASKS_A_SIDE = 50;

  /**
   * One task.
   *
   * @param records what it read, which is equal for two tasks that did the same work
   * @param contention its side's
   * @param costs as measured, while sharing its node
   */
  public record MeasuredTask(
      TaskType side,
      int number,
      long records,
      Contention contention,
      double neighbours,
      Map<CostFactor, Double> costs)
      implements Serializable {}

  /** Empty unless the run succeeded, was profiled, and is stamped with a benchmark and a type. */
  public static Optional<BenchmarkRun> of(Run run) {
    String benchmark = Observation.confOf(run).text(Stamps.BENCHMARK_NAME);
    return benchmark == null ? Optional.empty() : of(run, benchmark);
  }

  /** The same for a run that need not be part of a benchmark. */
  public static Optional<BenchmarkRun> of(Run run, String benchmark) {
    String type = Observation.confOf(run).text(Stamps.NODE_TYPE);
    if (type == null || !run.profiled()) {
      return Optional.empty();
    }
    return Observation.of(run)
        .map(
            observed -> {
              JobModel model = JobModel.alone(observed);
              Delays delays = SchedulerDelays.of(observed);
              return new BenchmarkRun(
                  type.toLowerCase(Locale.ROOT),
                  benchmark,
                  run.name(),
                  run.jobId(),
                  run.startMs(),
                  model.cluster().cores(),
                  delays.firstGrant() + delays.commit(),
                  model.predict(model.asItRan()).workSeconds(),
                  Stream.of(TaskType.values()).flatMap(side -> tasks(model, side)).toList());
            });
  }

  private static Stream<MeasuredTask> tasks(JobModel model, TaskType side) {
    Observation observed = model.observation();
    Counter records =
        side == TaskType.MAP ? Counter.MAP_INPUT_RECORDS : Counter.REDUCE_INPUT_RECORDS;
    return observed.tasks(side).all().stream()
        .filter(task -> task.trace() != null && task.task() < MOST_TASKS_A_SIDE)
        .sorted(Comparator.comparingInt(Attempt::task))
        .map(
            task ->
                new MeasuredTask(
                    side,
                    task.task(),
                    task.count(records),
                    model.contention(side),
                    observed.concurrency().neighbours(task),
                    MeasuredCosts.of(List.of(task), observed.settings().codec())));
  }

  /** Of two runs of one job on one type, the one that counts. */
  public BenchmarkRun orLater(BenchmarkRun other) {
    return other.startMs > startMs || (other.startMs == startMs && other.jobId.compareTo(jobId) > 0)
        ? other
        : this;
  }
}
