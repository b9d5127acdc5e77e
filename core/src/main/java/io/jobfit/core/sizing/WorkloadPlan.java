package io.jobfit.core.sizing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A workload, ready to be placed on any cluster.
 *
 * @param names of the jobs
 * @param deadlines of those that have one, by position
 * @param steps its jobs and stages, each after those that it waits for
 * @param today the cluster that all of it ran on, or null
 * @param todaysType the name of that cluster's node type, if it is known
 */
record WorkloadPlan(
    List<Sizable> jobs,
    List<String> names,
    Map<Integer, Double> deadlines,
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

  /** The steps of one job that arrive together. */
  record Execution(int job, double arrival) {}

  /** When an execution's first step could start, and when its last had ended. */
  record Span(double ready, double finish) {
    double seconds() {
      return finish - ready;
    }
  }

  /** Given when each step ends. */
  Map<Execution, Span> spans(double[] finishes) {
    Map<Execution, Span> spans = new LinkedHashMap<>();
    for (int i = 0; i < finishes.length; i++) {
      StageRun step = steps.get(i);
      double ready =
          step.after().stream()
              .mapToDouble(earlier -> finishes[earlier])
              .reduce(step.arrival(), Math::max);
      spans.merge(
          new Execution(step.job(), step.arrival()),
          new Span(ready, finishes[i]),
          (a, b) -> new Span(Math.min(a.ready(), b.ready()), Math.max(a.finish(), b.finish())));
    }
    return spans;
  }

  /** Whether each step waits for the one before it, so that none ever shares the cluster. */
  boolean isChain() {
    return IntStream.range(1, steps.size()).allMatch(i -> steps.get(i).after().contains(i - 1));
  }
}
