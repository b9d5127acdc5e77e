package io.jobfit.core.schedule;

/** How the tasks of one side differ. */
@FunctionalInterface
public interface Spread {
  Spread EVEN = (from, to) -> to - from;

  /** The time of the tasks from one index up to another, in starting order, in mean tasks. */
  double sum(int from, int to);

  /**
   * Stretches observed tasks over another count, keeping their order and their total.
   *
   * @param cumulative running sums of the observed tasks' times, from 0 to 1
   */
  static Spread stretched(double[] cumulative, int count) {
    double step = (cumulative.length - 1.0) / count;
    return (from, to) -> count * (at(cumulative, to * step) - at(cumulative, from * step));
  }

  private static double at(double[] cumulative, double position) {
    int index = Math.min((int) position, cumulative.length - 2);
    return cumulative[index] + (position - index) * (cumulative[index + 1] - cumulative[index]);
  }
}
