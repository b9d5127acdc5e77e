package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.schedule.TaskTimeSpread;
import io.jobfit.mapreduce.schedule.TaskTimes;
import java.util.function.ToDoubleFunction;

/**
 * How reducers differ, at any count. A hot key stays on one reducer however many there are, few
 * keys hash unevenly, and a straggler that the run had is kept.
 */
final class ReducerSkew {
  /**
   * How much longer than the mean the slowest of equal tasks takes, when the run cannot show it.
   */
  private static final double USUAL_STRAGGLER = 1.03;

  private final int observed;
  private final double groups;
  private final double hotShare;
  private final double straggler;
  private final TaskTimes observedTimes;

  ReducerSkew(Tasks reducers, double groups, PhaseTimes times, ToDoubleFunction<Attempt> seconds) {
    this.observed = reducers.count();
    this.groups = groups >= 1 ? groups : Double.POSITIVE_INFINITY;
    double mean = reducers.mean(Counter.REDUCE_INPUT_RECORDS);
    double peak = mean > 0 ? reducers.max(Counter.REDUCE_INPUT_RECORDS) / mean : 1;
    this.hotShare = observed > 1 ? (peak - 1) / (observed - 1) : 0;
    double meanSeconds = reducers.mean(seconds) + 1e-3;
    double slowest = (reducers.max(seconds) + 1e-3) / meanSeconds;
    this.straggler =
        observed > 1
            ? Math.max(1, slowest / (1 + (peak - 1) * times.variableShare()))
            : USUAL_STRAGGLER;
    this.observedTimes = new TaskTimes(reducers.all().stream().mapToDouble(seconds).toArray());
  }

  /** The largest reducer's input relative to the mean one's. */
  double peak(int count) {
    double hot = 1 + hotShare * (count - 1);
    if (count == observed || groups == 1) {
      return count == observed ? hot : count;
    }
    double hashed = 1 + Math.sqrt(2 * Math.log(count) * count / groups);
    return Math.min(count, Math.max(hot, Math.max(hashed, count / groups)));
  }

  /** The slowest reducer is put halfway, since nothing says when it starts. */
  TaskTimeSpread spread(int count, PhaseTimes times) {
    if (count == observed) {
      return observedTimes.over(count);
    }
    if (count == 1) {
      return TaskTimeSpread.EVEN;
    }
    double slowest =
        Math.min(count * 0.95, straggler * (1 + (peak(count) - 1) * times.variableShare()));
    return TaskTimeSpread.oneSlow(count, (count - 1) / 2, slowest);
  }
}
