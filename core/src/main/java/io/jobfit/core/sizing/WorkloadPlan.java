package io.jobfit.core.sizing;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A workload, ready to be placed on any cluster.
 *
 * @param steps its jobs and stages, each after those that it waits for
 * @param today the cluster that all of it ran on, or null
 * @param todaysType the name of that cluster's node type, if it is known
 */
record WorkloadPlan(
    List<Sizable> jobs,
    List<StageRun> steps,
    @Nullable ClusterShape today,
    @Nullable String todaysType,
    List<String> notes) {
  /**
   * One run of one stage.
   *
   * @param scale its input relative to the one that its job was made for
   * @param gap the seconds from the end of the steps that it waits for to its launch
   */
  record StageRun(
      int job, int stage, double scale, double arrival, double gap, List<Integer> after) {
    StageRun waitingFor(List<Integer> others) {
      return new StageRun(job, stage, scale, arrival, gap, others);
    }
  }

  /** Whether each step waits for the one before it, so that none ever shares the cluster. */
  boolean isChain() {
    return IntStream.range(1, steps.size()).allMatch(i -> steps.get(i).after().contains(i - 1));
  }
}
