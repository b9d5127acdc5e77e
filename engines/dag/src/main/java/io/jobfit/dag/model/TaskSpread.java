package io.jobfit.dag.model;

import io.jobfit.dag.model.StageObservation.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How unequal a stage's tasks are, and so how long they take on some slots. The time is the
 * expected one of greedy scheduling, in closed form: it costs the same for any number of tasks, and
 * does not depend on the order in which the baseline's tasks happened to fall.
 */
final class TaskSpread {
  /**
   * A task that may end last.
   *
   * @param size its data, as a multiple of the mean
   * @param slowness its time, as a multiple of what its size and circumstances explain
   * @param position the share of the stage's tasks that were launched up to it
   */
  record Straggler(double size, double slowness, double position) {}

  private static final int DOUBLINGS = 21;

  private final double variation;
  private final Straggler[] stragglers;

  /** On 2^i busy slots, how long the last outlasts the mean one, in mean tasks. */
  private final double[] tails = new double[DOUBLINGS];

  TaskSpread(List<Sample> tasks, TaskCosts costs) {
    int count = tasks.size();
    double total = tasks.stream().mapToDouble(Sample::weight).sum();
    Straggler[] all = new Straggler[count];
    double[] ms = new double[count];
    double launched = 0;
    double mean = 0;
    for (int i = 0; i < count; i++) {
      Sample task = tasks.get(i);
      launched += task.weight();
      all[i] = new Straggler(task.size(), task.ms() / costs.ms(task), launched / total);
      ms[i] = all[i].slowness() * costs.steadyMs(task.size());
      mean += ms[i] * task.weight() / total;
    }
    int[] longestFirst =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -ms[i]))
            .mapToInt(i -> i)
            .toArray();
    double warmUpMs = costs.warmUpMs(1, 1) + (tasks.get(0).cold() ? costs.coldJvmMs() : 0);
    int longestCold = 0;
    double square = 0;
    for (int i = 0; i < count; i++) {
      square += ms[i] * ms[i] / (mean * mean) * tasks.get(i).weight() / total;
      if (ms[i] + all[i].slowness() * warmUpMs
          > ms[longestCold] + all[longestCold].slowness() * warmUpMs) {
        longestCold = i;
      }
    }
    this.stragglers = new Straggler[] {all[longestFirst[0]], all[longestCold]};
    this.variation = Math.sqrt(Math.max(0, square - 1));

    // When the last task starts, a slot has more than x left with probability E[(time - x)+].
    // The longest of n such remainders is near the x at which that is 1 / (n + 1).
    double share = 0;
    double sum = 0;
    int next = 0;
    for (int i = DOUBLINGS - 1; i >= 0; i--) {
      double beyond = 1.0 / ((1 << i) + 1);
      while (next < count && (next == 0 || sum - share * ms[longestFirst[next]] / mean < beyond)) {
        double weight = tasks.get(longestFirst[next]).weight() / total;
        share += weight;
        sum += weight * ms[longestFirst[next++]] / mean;
      }
      tails[i] = i == 0 ? 0 : Math.max(0, (sum - beyond) / share - square / 2);
    }
  }

  /**
   * From the slots' start to the last task's end.
   *
   * @param slots no more than the tasks
   * @param meanMs a task's time once its slot is warm
   * @param sizedShare how much of that grows with a task's data
   * @param skewGrowth by how much a task's excess over the mean size has grown
   * @param merged how many of the baseline's tasks each one stands for, and at least 1. Their luck
   *     averages out
   * @param warmUpMs what the mean slot loses to warming up
   * @param worstWarmUpMs what the coldest slot's first task loses
   */
  double makespanMs(
      int tasks,
      int slots,
      double meanMs,
      double sizedShare,
      double skewGrowth,
      double merged,
      double warmUpMs,
      double worstWarmUpMs) {
    double waves = tasks / (double) slots;
    double evenMs = warmUpMs + waves * meanMs;
    if (slots == 1) {
      return evenMs;
    }
    double longestMs = evenMs;
    for (Straggler task : stragglers) {
      double size =
          Math.min(
              tasks,
              1
                  + (task.size() - 1)
                      * (task.size() > 2 && skewGrowth != 1 ? skewGrowth : 1 / merged));
      double slowness = 1 + (task.slowness() - 1) / merged;
      double ownMs = slowness * meanMs * (1 + sizedShare * (size - 1));
      double wavesBefore = task.position() * waves - 1;
      double beforeMs =
          wavesBefore <= 1e-9 ? slowness * worstWarmUpMs : warmUpMs + wavesBefore * meanMs;
      longestMs = Math.max(longestMs, beforeMs + ownMs);
    }
    if (tasks == slots) {
      return longestMs;
    }
    // Equal tasks run in whole waves. Unequal ones drift apart until the slots end at random.
    int doublings = Math.min(DOUBLINGS - 2, Math.getExponent((double) slots));
    double between = Math.min(1, slots / (double) (1 << doublings) - 1);
    double tail =
        (tails[doublings] + between * (tails[doublings + 1] - tails[doublings]))
            / Math.sqrt(merged);
    double wholeWaves = Math.ceil(waves);
    double first = 1 + warmUpMs / meanMs;
    double drift = variation * variation / merged * (first * first + wholeWaves - 2);
    double inStep = Math.exp(-2 * Math.PI * Math.PI * drift);
    // A thin last wave goes to the slots that are ahead. A full one waits for those behind.
    double lastWave = 1 - (wholeWaves - waves);
    double lead = Math.sqrt(drift * (doublings + between)) * (2 * lastWave - 1);
    double extra = inStep * Math.max(0, wholeWaves - waves + lead) + (1 - inStep) * tail;
    return Math.max(longestMs, evenMs + extra * meanMs);
  }
}
