package io.jobfit.mapreduce.learn;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The logarithms of the cost factors that a benchmark measured on its source type. They turn a
 * task's costs into the features of a {@link RelativeModel}.
 */
public record CostRanges(List<FactorRange> ranges) implements Serializable {
  /** One factor's least, mean and greatest. */
  public record FactorRange(CostFactor factor, double low, double mean, double high)
      implements Serializable {}

  public CostRanges {
    ranges = List.copyOf(ranges);
  }

  public static CostRanges of(List<Map<CostFactor, Double>> tasks) {
    List<FactorRange> ranges = new ArrayList<>();
    for (CostFactor factor : CostFactor.values()) {
      var logs =
          tasks.stream()
              .map(costs -> costs.get(factor))
              .filter(Objects::nonNull)
              .mapToDouble(Math::log)
              .summaryStatistics();
      if (logs.getCount() > 0) {
        ranges.add(new FactorRange(factor, logs.getMin(), logs.getAverage(), logs.getMax()));
      }
    }
    return new CostRanges(ranges);
  }

  /**
   * One indicator for each factor, and then: how the factor itself, the task's start and the user's
   * function differ from the benchmark's, and whether the task is a reducer.
   */
  public double[] features(TaskType side, CostFactor factor, Map<CostFactor, Double> measured) {
    int size = ranges.size();
    double[] features = new double[size + 4];
    for (int i = 0; i < size; i++) {
      features[i] = ranges.get(i).factor() == factor ? 1 : 0;
    }
    features[size] = logDeviation(factor, measured);
    features[size + 1] = logDeviation(CostFactor.SETUP_CPU_COST, measured);
    features[size + 2] =
        logDeviation(
            side == TaskType.MAP ? CostFactor.MAP_CPU_COST : CostFactor.REDUCE_CPU_COST, measured);
    features[size + 3] = side == TaskType.REDUCE ? 1 : 0;
    return features;
  }

  /** Whether this feature only says which factor is asked for. */
  public boolean isIndicator(int feature) {
    return feature < ranges.size();
  }

  /** A cost that was not measured counts as usual, and none counts as beyond the benchmark's. */
  private double logDeviation(CostFactor factor, Map<CostFactor, Double> measured) {
    Double nanos = measured.get(factor);
    for (FactorRange range : ranges) {
      if (nanos != null && range.factor() == factor) {
        return Math.max(range.low(), Math.min(range.high(), Math.log(nanos))) - range.mean();
      }
    }
    return 0;
  }
}
