package io.jobfit.core.schedule;

/** How the tasks of one side differ. Tasks are numbered in starting order. */
@FunctionalInterface
public interface Spread {
  Spread EVEN = (from, to) -> to - from;

  /** The time of the tasks from one index up to another, in mean tasks. */
  double sum(int from, int to);

  /** The longest task at or after this index, or -1 if none stands out. */
  default int longestFrom(int index) {
    return -1;
  }

  /** The standard deviation among so many neighbouring tasks, in mean tasks. */
  default double scatter(int tasks) {
    return 0;
  }

  /** Equal tasks, but for one that takes this many times the mean. */
  static Spread oneSlow(int count, int slow, double times) {
    double other = (count - times) / (count - 1);
    return new Spread() {
      @Override
      public double sum(int from, int to) {
        return (to - from) * other + (from <= slow && slow < to ? times - other : 0);
      }

      @Override
      public int longestFrom(int index) {
        return index <= slow ? slow : -1;
      }
    };
  }
}
