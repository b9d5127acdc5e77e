package io.jobfit.core.whatif;

import io.jobfit.core.phases.MapTask;
import io.jobfit.core.phases.ReduceTask;
import io.jobfit.core.settings.Side;

/**
 * One model's answer, with the virtual profile behind it.
 *
 * @param gbSeconds container memory times the time that it is held, the application master's too;
 *     on Hadoop 1 a slot counts as 1 GB
 * @param map the mean map
 * @param reduce the mean reducer
 */
public record Prediction(
    double seconds, double gbSeconds, MapTask map, ReduceTask reduce, Shape maps, Shape reduces) {

  /**
   * The tasks of one side.
   *
   * @param atOnce how many the job has room for
   * @param inputBytes what the largest one reads or fetches
   */
  public record Shape(int count, int atOnce, double inputBytes, PhaseTimes times) {}

  public Shape shape(Side side) {
    return side == Side.MAP ? maps : reduces;
  }
}
