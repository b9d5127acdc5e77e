package io.jobfit.core.diff;

import io.jobfit.core.Medians;
import io.jobfit.core.diff.StagedRun.AttemptSpan;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * What delayed one stage of one run. Its tasks are scheduled again on as many slots as they had: as
 * they ran, then without their failed attempts, then on healthy nodes, and last all alike. Each
 * step's gain is that cause's delay.
 *
 * @param firstWait from when it was ready to its first task
 * @param launchSpan from its first task to the first attempt of its last
 * @param slots the most tasks that ran at once
 * @param meanSeconds for which a task took up a slot
 */
record StageDelays(
    double retries,
    double slowNodes,
    double skew,
    int lostAttempts,
    double firstWait,
    double launchSpan,
    long tasks,
    int slots,
    double meanSeconds) {
  static final StageDelays NONE = new StageDelays(0, 0, 0, 0, 0, 0, 0, 1, 0);

  /** A task stands out from this multiple of the median on. */
  private static final double UNEVEN = 1.5;

  /** Any longer between a failure and the next attempt was a wait for capacity. */
  private static final double MOST_RELAUNCH_SECONDS = 5;

  /** A task, with the time that it lost before its last attempt. */
  private record TaskTime(
      double start, double lost, double seconds, double size, boolean onSlowHost, int weight) {}

  static StageDelays of(StagedRun.StageSpan stage, Set<String> slowHosts) {
    List<AttemptSpan> attempts =
        stage.attempts().stream()
            .filter(one -> one.finish() > stage.ready())
            .map(
                one ->
                    new AttemptSpan(
                        one.task(),
                        one.host(),
                        Math.max(one.start(), stage.ready()),
                        one.finish(),
                        one.succeeded(),
                        one.size(),
                        one.weight()))
            .sorted(Comparator.comparingDouble(AttemptSpan::start))
            .toList();
    if (attempts.isEmpty()) {
      return NONE;
    }
    List<TaskTime> tasks =
        attempts.stream()
            .collect(
                Collectors.groupingBy(AttemptSpan::task, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(its -> task(its, slowHosts))
            .toList();
    int slots = slots(attempts);
    List<TaskTime> healthy =
        tasks.stream().filter(task -> task.seconds() > 0 && !task.onSlowHost()).toList();
    double usual = median(healthy, TaskTime::seconds);
    double usualSize = median(healthy, TaskTime::size);
    ToDoubleFunction<TaskTime> forItsSize =
        task ->
            Math.min(
                task.seconds(), usual * Math.max(1, usualSize > 0 ? task.size() / usualSize : 1));
    ToDoubleFunction<TaskTime> onHealthyNodes =
        task ->
            task.onSlowHost() && !healthy.isEmpty()
                ? forItsSize.applyAsDouble(task)
                : task.seconds();
    ToDoubleFunction<TaskTime> withoutStragglers =
        task ->
            task.seconds() > UNEVEN * usual
                ? forItsSize.applyAsDouble(task)
                : onHealthyNodes.applyAsDouble(task);
    double evenSeconds = mean(tasks, withoutStragglers);
    boolean hotKey = tasks.stream().anyMatch(task -> task.size() > UNEVEN * usualSize);

    double asItRan = makespan(tasks, slots, task -> task.lost() + task.seconds());
    double firstTime = makespan(tasks, slots, TaskTime::seconds);
    double healthyTime = makespan(tasks, slots, onHealthyNodes);
    double evenTime =
        healthy.size() < 3
            ? healthyTime
            : makespan(tasks, slots, hotKey ? task -> evenSeconds : withoutStragglers);
    double first = tasks.get(0).start();
    return new StageDelays(
        Math.max(0, asItRan - firstTime),
        Math.max(0, firstTime - healthyTime),
        Math.max(0, healthyTime - evenTime),
        tasks.stream().filter(task -> task.lost() > 0).mapToInt(TaskTime::weight).sum(),
        first - stage.ready(),
        tasks.get(tasks.size() - 1).start() - first,
        tasks.stream().mapToLong(TaskTime::weight).sum(),
        slots,
        mean(tasks, task -> task.lost() + withoutStragglers.applyAsDouble(task)));
  }

  /**
   * A speculative attempt runs beside its twin, so the task counts as slow and has lost nothing.
   */
  private static TaskTime task(List<AttemptSpan> attempts, Set<String> slowHosts) {
    AttemptSpan first = attempts.get(0);
    AttemptSpan last =
        attempts.stream()
            .filter(AttemptSpan::succeeded)
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (last == null) {
      return new TaskTime(
          first.start(),
          attempts.stream().mapToDouble(one -> one.finish() - one.start()).sum(),
          0,
          0,
          false,
          first.weight());
    }
    double wasted =
        attempts.stream()
            .filter(one -> one.start() < last.start() && one.finish() <= last.start())
            .mapToDouble(one -> one.finish() - one.start() + MOST_RELAUNCH_SECONDS)
            .sum();
    AttemptSpan slow = wasted > 0 ? last : first;
    return new TaskTime(
        first.start(),
        Math.min(wasted, last.start() - first.start()),
        last.finish() - slow.start(),
        last.size(),
        slowHosts.contains(slow.host()),
        last.weight());
  }

  /** A sample shows too few at once, but all the work. */
  private static int slots(List<AttemptSpan> inOrder) {
    PriorityQueue<Double> ends = new PriorityQueue<>();
    int peak = 1;
    double work = 0;
    double end = 0;
    for (AttemptSpan attempt : inOrder) {
      // Spark hands a slot on just before it logs the end of the task that had it.
      double overlap = Math.min(0.1, (attempt.finish() - attempt.start()) / 2);
      while (!ends.isEmpty() && ends.element() <= attempt.start()) {
        ends.remove();
      }
      ends.add(attempt.finish() - overlap);
      peak = Math.max(peak, ends.size());
      work += attempt.weight() * (attempt.finish() - attempt.start());
      end = Math.max(end, attempt.finish());
    }
    return Math.max(peak, (int) Math.round(work / Math.max(0.001, end - inOrder.get(0).start())));
  }

  private static double makespan(
      List<TaskTime> tasks, int slots, ToDoubleFunction<TaskTime> seconds) {
    PriorityQueue<Double> ends = new PriorityQueue<>();
    double last = 0;
    for (TaskTime task : tasks) {
      for (int copy = 0; copy < task.weight(); copy++) {
        double end = (ends.size() < slots ? 0 : ends.remove()) + seconds.applyAsDouble(task);
        ends.add(end);
        last = Math.max(last, end);
      }
    }
    return last;
  }

  private static double median(List<TaskTime> tasks, ToDoubleFunction<TaskTime> measure) {
    return tasks.isEmpty() ? 0 : Medians.of(tasks, measure);
  }

  private static double mean(List<TaskTime> tasks, ToDoubleFunction<TaskTime> measure) {
    return tasks.stream().mapToDouble(task -> task.weight() * measure.applyAsDouble(task)).sum()
        / tasks.stream().mapToDouble(TaskTime::weight).sum();
  }

  /**
   * How much longer its tasks waited for a slot than they would have, had they got slots as readily
   * as the other run's did.
   */
  double waitBeyond(StageDelays other) {
    if (tasks == 0 || other.tasks == 0) {
      return 0;
    }
    int offered = other.tasks > other.slots ? other.slots : Math.max(slots, other.slots);
    double theirs = other.leastLaunchSpan(offered);
    double expected =
        theirs > 0
            ? other.launchSpan * leastLaunchSpan(offered) / theirs
            : other.launchSpan + leastLaunchSpan(offered);
    return firstWait - other.firstWait + launchSpan - expected;
  }

  /** All waves but the last. */
  private double leastLaunchSpan(int offered) {
    return Math.floor((tasks - 1.0) / offered) * meanSeconds;
  }
}
