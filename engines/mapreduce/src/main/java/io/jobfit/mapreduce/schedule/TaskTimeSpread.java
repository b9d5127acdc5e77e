package io.jobfit.mapreduce.schedule;

/** How the tasks of one side differ. Tasks are numbered in starting order. */
public abstract class TaskTimeSpread {
  public static final TaskTimeSpread EVEN = oneOdd(1, Integer.MAX_VALUE, 1);

  /** Standard normal quantiles. */
  private static final double[] QUANTILES = {0.21, -1.5, 0.68, -0.21, 1.5, -0.68};

  TaskTimeSpread() {}

  /** The time of the tasks before this index, in mean tasks. */
  abstract double upTo(int index);

  /** How many tasks from this index on take the same time: at least 1. */
  abstract int alike(int index);

  /** The longest task at or after this index. */
  abstract int longestFrom(int index);

  /** The standard deviation among so many neighbouring tasks, in mean tasks. */
  abstract double scatter(int tasks);

  /** The time of the tasks from one index up to another. */
  final double sum(int from, int to) {
    return upTo(to) - upTo(from);
  }

  /** Equal tasks, but for one that takes this many times the mean. */
  public static TaskTimeSpread oneSlow(int count, int slow, double times) {
    return oneOdd((count - times) / (count - 1), slow, times);
  }

  /** Equal tasks that each take this many times the mean, for as long as there is work left. */
  public static TaskTimeSpread fullButLast(int count, double times) {
    int full = Math.min(count, (int) (count / times));
    return new TaskTimeSpread() {
      @Override
      double upTo(int index) {
        return Math.min(count, index * times);
      }

      @Override
      int alike(int index) {
        return Math.max(1, full - index);
      }

      @Override
      int longestFrom(int index) {
        return index;
      }

      @Override
      double scatter(int tasks) {
        return 0;
      }
    };
  }

  private static TaskTimeSpread oneOdd(double usual, int odd, double times) {
    return new TaskTimeSpread() {
      @Override
      double upTo(int index) {
        return index * usual + (index > odd ? times - usual : 0);
      }

      @Override
      int alike(int index) {
        return index > odd ? Integer.MAX_VALUE : Math.max(1, odd - index);
      }

      @Override
      int longestFrom(int index) {
        return index <= odd && times > usual ? odd : index;
      }

      @Override
      double scatter(int tasks) {
        return 0;
      }
    };
  }

  /** The time of one of several groups, which are made to differ as their tasks would have. */
  static double scattered(double mean, double deviation, int group) {
    return Math.max(mean / 2, mean + deviation * QUANTILES[group % QUANTILES.length]);
  }
}
