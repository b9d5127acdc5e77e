package io.jobfit.dag.model;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A predicted run.
 *
 * @param sigma the standard deviation of the logarithm of its time
 * @param executorSeconds the sum of its executors' lifetimes
 * @param stages those of the baseline that ran tasks, in order of submission
 */
public record DagForecast(
    double seconds,
    double sigma,
    double executorSeconds,
    int peakExecutors,
    List<StageForecast> stages) {
  public long tasks() {
    long tasks = 0;
    for (StageForecast stage : stages) {
      tasks += stage.tasks();
    }
    return tasks;
  }

  /** A part of the time of all its tasks together. */
  public double taskSeconds(ToDoubleFunction<TaskTime> ms) {
    return stages.stream()
            .mapToDouble(stage -> stage.tasks() * ms.applyAsDouble(stage.meanTask()))
            .sum()
        / 1000;
  }

  public double spillBytes() {
    return stages.stream().mapToDouble(StageForecast::spillBytes).sum();
  }

  /** The same run with its clock slowed by a factor. Task times stay as the model explains them. */
  DagForecast stretched(double factor, double newSigma) {
    StageForecast[] moved = new StageForecast[stages.size()];
    for (int i = 0; i < moved.length; i++) {
      StageForecast its = stages.get(i);
      moved[i] =
          new StageForecast(
              its.stage(),
              its.startSeconds() * factor,
              its.endSeconds() * factor,
              its.tasks(),
              its.slots(),
              its.meanTask(),
              its.spillBytes(),
              its.cacheMissShare());
    }
    return new DagForecast(
        seconds * factor, newSigma, executorSeconds * factor, peakExecutors, List.of(moved));
  }
}
