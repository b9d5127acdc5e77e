package io.jobfit.dag.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Thins a stage's tasks to a weighted sample. The weights of the successful attempts keep their
 * sum, as do those of the others. A sample can be thinned again, with more tasks added.
 */
public final class TaskSampler {
  /** A successful attempt and a wasted one, and the longest of each. */
  private static final int LEAST = 4;

  private static final Comparator<Task> BY_TIME =
      Comparator.comparingLong(task -> task.metrics().durationMs());

  private TaskSampler() {}

  /** The most tasks that each stage may keep, if all together are to keep within the budget. */
  public static int share(IntStream sizes, int budget) {
    int[] ascending = sizes.sorted().toArray();
    int left = budget;
    for (int i = 0; i < ascending.length; i++) {
      int share = left / (ascending.length - i);
      if (ascending[i] > share) {
        return Math.max(LEAST, share);
      }
      left -= ascending[i];
    }
    return budget;
  }

  /** At most so many tasks, in order of launch. */
  public static List<Task> thin(List<Task> tasks, int most) {
    List<Task> kept = new ArrayList<>();
    if (tasks.size() <= most) {
      kept.addAll(tasks);
    } else {
      List<Task> succeeded = tasks.stream().filter(Task::succeeded).toList();
      List<Task> wasted = tasks.stream().filter(task -> !task.succeeded()).toList();
      sample(wasted, Math.max(Math.max(2, most / 4), most - succeeded.size()), kept);
      sample(succeeded, most - kept.size(), kept);
    }
    kept.sort(Comparator.comparingLong(Task::launchMs).thenComparingInt(Task::index));
    return kept;
  }

  /** The longest eighth stand for themselves. The others are cut by time into equal strata. */
  private static void sample(List<Task> tasks, int most, List<Task> kept) {
    if (tasks.size() <= most) {
      kept.addAll(tasks);
      return;
    }
    List<Task> sorted = tasks.stream().sorted(BY_TIME).toList();
    int longest = Math.max(1, most / 8);
    int end = sorted.size() - longest;
    kept.addAll(sorted.subList(end, sorted.size()));
    long left = sorted.subList(0, end).stream().mapToLong(Task::weight).sum();
    int from = 0;
    for (int strata = most - longest; from < end; strata--) {
      int to = from;
      long weight = 0;
      while (to < end && weight * strata < left) {
        weight += sorted.get(to++).weight();
      }
      kept.add(nearestToMean(sorted.subList(from, to), weight).withWeight((int) weight));
      left -= weight;
      from = to;
    }
  }

  private static Task nearestToMean(List<Task> stratum, long weight) {
    double mean =
        stratum.stream()
                .mapToDouble(task -> (double) task.weight() * task.metrics().durationMs())
                .sum()
            / weight;
    // Of equals, not always the first to launch: that would favour the cold ones.
    int start = stratum.size() / 2;
    Task nearest = stratum.get(start);
    for (Task task : stratum) {
      if (Math.abs(task.metrics().durationMs() - mean)
          < Math.abs(nearest.metrics().durationMs() - mean)) {
        nearest = task;
      }
    }
    return nearest;
  }
}
