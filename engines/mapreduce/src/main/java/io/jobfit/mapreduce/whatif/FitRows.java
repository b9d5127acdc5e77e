package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.run.Attempt;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * Adds the times of one class of tasks to a fit.
 *
 * @param share the class's share of its side
 * @param task does the work of the class's mean task
 */
record FitRows(CostFit fit, Tasks tasks, double share, Consumer<PhaseWork> task) {
  /** What the model itself gets wrong, however many tasks there are. */
  private static final double MODEL_NOISE = 0.03;

  /** How much tasks of one size differ, at least. */
  private static final double TASK_NOISE = 0.1;

  /** A stretch of the tasks' lives that no other row covers. */
  void add(Phase from, Phase to, ToDoubleFunction<Attempt> seconds) {
    double noise = Math.max(TASK_NOISE, tasks.variation(seconds)) / Math.sqrt(tasks.count());
    fit.add(from, to, tasks.mean(seconds), Math.hypot(MODEL_NOISE, noise), share, task);
  }

  /** A part of another row's stretch, whose border the model only roughly knows. */
  void addHint(Phase from, Phase to, ToDoubleFunction<Attempt> seconds) {
    fit.add(from, to, tasks.mean(seconds), 0.3, 0, task);
  }
}
