package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * One model's answer, with the virtual profile behind it.
 *
 * @param gbSeconds container memory times the time that it is allocated, the application master's
 *     too; on Hadoop 1 a slot counts as 1 GB
 * @param cpuSeconds of all tasks, as Hadoop counts it; 0 if the run had no such counter
 * @param map the mean map
 * @param reduce the mean reducer
 */
public record Prediction(
    double seconds,
    double gbSeconds,
    double cpuSeconds,
    MapTask map,
    ReduceTask reduce,
    TaskPrediction maps,
    TaskPrediction reduces) {

  /**
   * The tasks of one side.
   *
   * @param atOnce how many the job has capacity for
   * @param inputBytes what the largest one reads or fetches
   */
  public record TaskPrediction(int count, int atOnce, double inputBytes, PhaseTimes times) {}

  public TaskPrediction tasks(TaskType side) {
    return side == TaskType.MAP ? maps : reduces;
  }

  /** What a mean task spends on its data, on the side where that is more. */
  public double workSeconds() {
    return Math.max(maps.times().work(), reduces.times().work());
  }

  public double spilledRecords() {
    return map.spilledRecords() * maps.count() + reduce.spilledRecords() * reduces.count();
  }

  public double shuffleBytes() {
    return map.finalBytes() * maps.count();
  }

  public double localBytesWritten() {
    return map.localBytesWritten() * maps.count() + reduce.localBytesWritten() * reduces.count();
  }
}
