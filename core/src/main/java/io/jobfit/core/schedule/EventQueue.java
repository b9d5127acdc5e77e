package io.jobfit.core.schedule;

import java.util.Arrays;

/** A binary heap of times, each with a number, that allocates nothing per event. */
final class EventQueue {
  private double[] times = new double[16];
  private int[] values = new int[16];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  double firstTime() {
    return size == 0 ? Double.POSITIVE_INFINITY : times[0];
  }

  void add(double time, int value) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    int hole = size++;
    while (hole > 0 && times[(hole - 1) / 2] > time) {
      hole = move((hole - 1) / 2, hole);
    }
    times[hole] = time;
    values[hole] = value;
  }

  int removeFirst() {
    int first = values[0];
    size--;
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && times[child + 1] < times[child]) {
        child++;
      }
      if (times[child] >= times[size]) {
        break;
      }
      hole = move(child, hole);
    }
    move(size, hole);
    return first;
  }

  private int move(int from, int to) {
    times[to] = times[from];
    values[to] = values[from];
    return from;
  }
}
