package io.jobfit.dag.model;

import java.util.Arrays;

/** Things that are alike but for a time, counted in order of that time. */
final class TimedCounts {
  private double[] times = new double[16];
  private long[] counts = new long[16];
  private int size;

  int size() {
    return size;
  }

  double time(int i) {
    return times[i];
  }

  long count(int i) {
    return counts[i];
  }

  void add(double time, long count) {
    if (count <= 0) {
      return;
    }
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      counts = Arrays.copyOf(counts, 2 * size);
    }
    int i = size++;
    for (; i > 0 && times[i - 1] > time; i--) {
      times[i] = times[i - 1];
      counts[i] = counts[i - 1];
    }
    times[i] = time;
    counts[i] = count;
  }

  /** How many have this time or an earlier one. */
  long countBy(double time) {
    long count = 0;
    for (int i = 0; i < size && times[i] <= time; i++) {
      count += counts[i];
    }
    return count;
  }

  /** Makes one entry, with the latest of their times, of those up to a time. */
  void mergeBy(double time) {
    while (size > 1 && times[1] <= time) {
      counts[1] += counts[0];
      remove(0, counts[0]);
    }
  }

  void removeEarliest(long count) {
    long left = count;
    while (left > 0 && size > 0) {
      left -= remove(0, left);
    }
  }

  /** Removes up to so many of the latest before a time, and returns how many it found. */
  long removeLatestBefore(double time, long count) {
    long removed = 0;
    for (int i = size - 1; i >= 0 && removed < count; i--) {
      removed += times[i] < time ? remove(i, count - removed) : 0;
    }
    return removed;
  }

  private long remove(int at, long most) {
    long removed = Math.min(most, counts[at]);
    counts[at] -= removed;
    if (counts[at] == 0) {
      size--;
      for (int i = at; i < size; i++) {
        times[i] = times[i + 1];
        counts[i] = counts[i + 1];
      }
    }
    return removed;
  }
}
