package io.jobfit.mapreduce.schedule;

/**
 * Tasks that move through the simulation as one: a single task, or several side by side and in a
 * row.
 */
final class TaskGroup implements Comparable<TaskGroup> {
  final TaskLane lane;
  final int first;

  /** The containers or slots that it uses. */
  final int width;

  final int tasks;
  final double start;

  /** How many of its tasks are at work on average, since a row of them has gaps. */
  final double busy;

  /** A reducer's work that must wait for the last map. */
  double lateSeconds;

  /** Its end on the clock of progress. Once ended, the real time at which its containers return. */
  double due;

  TaskGroup(TaskLane lane, int first, int width, int tasks, double start, double busy) {
    this.lane = lane;
    this.first = first;
    this.width = width;
    this.tasks = tasks;
    this.start = start;
    this.busy = busy;
  }

  @Override
  public int compareTo(TaskGroup other) {
    return due < other.due ? -1 : due > other.due ? 1 : 0;
  }
}
