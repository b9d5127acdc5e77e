package io.jobfit.mapreduce.schedule;

/**
 * The times of a run's tasks in starting order, from which any number of like tasks can be made.
 */
public final class TaskTimes {
  /** A normal distribution's standard deviation over the mean gap between two draws from it. */
  private static final double DEVIATION_PER_GAP = Math.sqrt(Math.PI) / 2;

  private final double[] cumulative;
  private final int[] longestFrom;
  private final double scatter;

  public TaskTimes(double... seconds) {
    int count = seconds.length;
    cumulative = new double[count + 1];
    longestFrom = new int[count];
    double gaps = 0;
    for (int i = 0; i < count; i++) {
      cumulative[i + 1] = cumulative[i] + Math.max(1e-3, seconds[i]);
      gaps += i > 0 ? Math.abs(seconds[i] - seconds[i - 1]) : 0;
    }
    double total = cumulative[count];
    for (int i = count - 1; i >= 0; i--) {
      cumulative[i + 1] /= total;
      boolean longer = i == count - 1 || seconds[i] > seconds[longestFrom[i + 1]];
      longestFrom[i] = longer ? i : longestFrom[i + 1];
    }
    scatter = DEVIATION_PER_GAP * gaps / total;
  }

  /** Stretches the tasks over this count, keeping their order and their total. */
  public TaskTimeSpread over(int count) {
    double step = longestFrom.length / (double) count;
    return new TaskTimeSpread() {
      @Override
      double upTo(int index) {
        return count * (step == 1 ? cumulative[index] : at(index * step));
      }

      @Override
      int alike(int index) {
        return step > 0.5
            ? 1
            : Math.max(1, (int) (Math.floor(index * step + 1 + 1e-9) / step + 1e-9) - index);
      }

      @Override
      int longestFrom(int index) {
        int observed = longestFrom[Math.min((int) (index * step + 1e-9), longestFrom.length - 1)];
        // Of the copies of one observed task, the last ends last.
        return Math.max(index, (int) ((observed + 1) / step - (step <= 1 ? 1 - 1e-9 : 0.5 / step)));
      }

      @Override
      double scatter(int tasks) {
        double unlike = Math.max(1, tasks * Math.min(1, step));
        return scatter * Math.sqrt((1 - 1 / unlike) / Math.max(1, step));
      }
    };
  }

  private double at(double position) {
    int index = Math.min((int) position, cumulative.length - 2);
    return cumulative[index] + (position - index) * (cumulative[index + 1] - cumulative[index]);
  }
}
