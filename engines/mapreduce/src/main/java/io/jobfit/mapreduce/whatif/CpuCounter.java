package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Prediction.TaskPrediction;

/**
 * Hadoop's count of one side's CPU time: each task's start, its work on data, and the JVM's
 * compiling of that work.
 *
 * @param scale the run's own counter relative to the model's
 */
record CpuCounter(TaskType side, double scale) {
  /** What the counter, which starts late in a task's setup, sees of an empty task. */
  private static final double EMPTY_TASK_SECONDS = 1;

  /** What the JVM spends on compiling a task's code, once all of that has become hot. */
  private static final double COMPILING_SECONDS = 2;

  /** Half of the compiling is done after this much work. */
  private static final double HALF_COMPILED_SECONDS = 0.5;

  /** The same two for the merger's code, which a map with one spill never runs. */
  private static final double COMPILING_MERGER_SECONDS = 0.4;

  private static final double HALF_COMPILED_MERGER_SECONDS = 0.1;

  static CpuCounter of(Observation observed, TaskType side, PhaseTimes asItRan) {
    double counted = observed.tasks(side).mean(Counter.CPU_MILLISECONDS) / 1000;
    return new CpuCounter(side, counted / modelled(side, asItRan));
  }

  double seconds(TaskPrediction tasks) {
    return scale * tasks.count() * modelled(side, tasks.times());
  }

  /** The work on data in a task whose counter has these seconds. */
  static double workIn(double counted) {
    double busy = Math.max(0, counted - EMPTY_TASK_SECONDS);
    double half = (busy - COMPILING_SECONDS - HALF_COMPILED_SECONDS) / 2;
    return half + Math.sqrt(half * half + busy * HALF_COMPILED_SECONDS);
  }

  private static double modelled(TaskType side, PhaseTimes times) {
    double work = times.work();
    double merging = side == TaskType.MAP ? times.seconds(Phase.MERGE) : 0;
    double compiling =
        COMPILING_SECONDS * work / (work + HALF_COMPILED_SECONDS)
            + COMPILING_MERGER_SECONDS * merging / (merging + HALF_COMPILED_MERGER_SECONDS);
    return (EMPTY_TASK_SECONDS + compiling) * times.startScale() + work;
  }
}
