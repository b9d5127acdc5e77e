package io.jobfit.dag.model;

/**
 * How many executors a run has.
 *
 * @param initial those asked for at the launch
 * @param backlogMs how long tasks wait before more are asked for, and between such requests
 * @param idleTimeoutMs how long an idle one is kept
 * @param ratio the slots asked for, for each task that runs or waits
 */
public record Allocation(
    int min, int initial, int max, double backlogMs, double idleTimeoutMs, double ratio) {
  public Allocation {
    if (min < 0 || initial < min || max < Math.max(1, initial) || !(ratio > 0)) {
      throw new IllegalArgumentException(
          "No run can have %d to %d executors, %d at first, at a ratio of %s"
              .formatted(min, max, initial, ratio));
    }
  }

  public static Allocation fixed(int executors) {
    return new Allocation(executors, executors, executors, 0, 0, 1);
  }

  public boolean isDynamic() {
    return min < max;
  }

  Allocation atMost(int executors) {
    return new Allocation(
        Math.min(min, executors),
        Math.min(initial, executors),
        Math.min(max, executors),
        backlogMs,
        idleTimeoutMs,
        ratio);
  }
}
