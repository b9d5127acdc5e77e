package io.jobfit.core.diff;

import java.util.List;
import java.util.Set;

/**
 * One run's stages and task attempts. Times are seconds from its launch.
 *
 * @param restartSeconds what a restart of its master cost, which the stages leave out
 * @param inputSize in any unit that the other run shares
 * @param slowHosts those that were slower than the others for the same work
 */
public record StagedRun(
    double seconds,
    double restartSeconds,
    double inputSize,
    List<StageSpan> stages,
    Set<String> slowHosts) {
  /**
   * One stage, with all its attempts.
   *
   * @param key the same in every run. The rounds of a loop share one
   * @param ready when all that it reads was there
   * @param inputSize what its successful tasks read, in any unit that the other run shares
   */
  public record StageSpan(
      String key,
      String name,
      double ready,
      double finish,
      double inputSize,
      List<AttemptSpan> attempts) {}

  /**
   * One attempt of a task.
   *
   * @param size what it read, to be compared within its stage
   * @param weight how many attempts it stands for
   */
  public record AttemptSpan(
      int task,
      String host,
      double start,
      double finish,
      boolean succeeded,
      double size,
      int weight) {}
}
