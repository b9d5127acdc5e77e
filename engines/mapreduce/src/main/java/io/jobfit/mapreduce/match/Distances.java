package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.lang3.ArrayUtils;

/** PStorM's measures of how unlike two profiles are, on one side (its section 4). */
public record Distances(Ranges ranges) {
  private static final List<Statistic> MAP_FLOW =
      List.of(
          Statistic.MAP_SIZE_SEL,
          Statistic.MAP_PAIRS_SEL,
          Statistic.COMBINE_SIZE_SEL,
          Statistic.COMBINE_PAIRS_SEL);
  private static final List<Statistic> REDUCE_FLOW =
      List.of(Statistic.REDUCE_SIZE_SEL, Statistic.REDUCE_PAIRS_SEL);
  private static final List<CostFactor> MAP_COSTS =
      List.of(
          CostFactor.READ_HDFS_IO_COST,
          CostFactor.READ_LOCAL_IO_COST,
          CostFactor.WRITE_LOCAL_IO_COST,
          CostFactor.MAP_CPU_COST,
          CostFactor.COMBINE_CPU_COST);
  private static final List<CostFactor> REDUCE_COSTS =
      List.of(
          CostFactor.WRITE_HDFS_IO_COST,
          CostFactor.READ_LOCAL_IO_COST,
          CostFactor.WRITE_LOCAL_IO_COST,
          CostFactor.REDUCE_CPU_COST);

  /** A Euclidean distance, over the features that both profiles have. */
  record EuclideanDistance(double distance, int features) {
    /** The paper's threshold is half of the greatest distance that there can be. */
    boolean near() {
      return features > 0 && distance <= Math.sqrt(features) / 2;
    }
  }

  /** How many static and dynamic features the paper's matcher has on a side, with the graph. */
  static int featureCount(TaskType side) {
    return side == TaskType.MAP ? 8 + MAP_FLOW.size() : 5 + REDUCE_FLOW.size();
  }

  EuclideanDistance dataflow(TaskType side, TaskFeatures a, TaskFeatures b) {
    return euclid(side, side == TaskType.MAP ? MAP_FLOW : REDUCE_FLOW, a, b, Distances::statistic);
  }

  EuclideanDistance costs(TaskType side, TaskFeatures a, TaskFeatures b) {
    return euclid(
        side,
        side == TaskType.MAP ? MAP_COSTS : REDUCE_COSTS,
        a,
        b,
        (tasks, factor) -> tasks.costs().getOrDefault(factor, Double.NaN));
  }

  /**
   * The intersection of two profiles' static features over their union, which has both values of a
   * feature that differs; or NaN.
   */
  static double jaccard(TaskFeatures a, TaskFeatures b) {
    double equal = equalShare(a, b);
    return equal / (2 - equal);
  }

  /** The share of the paper's static features that are equal, of those that both have; or NaN. */
  static double equalShare(TaskFeatures a, TaskFeatures b) {
    int compared = 0;
    int equal = 0;
    for (Map.Entry<Category, String> name : a.names().entrySet()) {
      String other = b.names().get(name.getKey());
      if (other != null && name.getKey() != Category.PLAN) {
        compared++;
        equal += other.equals(name.getValue()) ? 1 : 0;
      }
    }
    return equal / (double) compared;
  }

  /** One side's four inputs to the trees: Jaccard, dataflow, costs and graph. Unknown is a half. */
  private double[] sideInputs(TaskType side, Features probe, Features other) {
    TaskFeatures a = probe.taskFeatures(side);
    TaskFeatures b = other.taskFeatures(side);
    double jaccard = jaccard(a, b);
    return new double[] {
      Double.isNaN(jaccard) ? 0.5 : jaccard,
      dataflow(side, a, b).distance(),
      costs(side, a, b).distance(),
      a.graph() == null || b.graph() == null ? 0.5 : a.graphAgrees(b) ? 1 : 0
    };
  }

  /** The eight inputs to the trees, for a profile whose sides come from two runs. */
  double[] treeInputs(Features probe, Features map, Features reduce) {
    return ArrayUtils.addAll(
        sideInputs(TaskType.MAP, probe, map), sideInputs(TaskType.REDUCE, probe, reduce));
  }

  /** Without a combiner all records are left. */
  private static double statistic(TaskFeatures tasks, Statistic statistic) {
    boolean ofCombiner =
        statistic == Statistic.COMBINE_SIZE_SEL || statistic == Statistic.COMBINE_PAIRS_SEL;
    return tasks.statistics().getOrDefault(statistic, ofCombiner ? 1 : Double.NaN);
  }

  private <F extends Enum<F>> EuclideanDistance euclid(
      TaskType side,
      List<F> features,
      TaskFeatures a,
      TaskFeatures b,
      ToDoubleBiFunction<TaskFeatures, F> value) {
    double sum = 0;
    int compared = 0;
    for (F feature : features) {
      double first = value.applyAsDouble(a, feature);
      double second = value.applyAsDouble(b, feature);
      if (!Double.isNaN(first + second)) {
        sum += Math.pow(ranges.apart(side, feature.name(), first, second), 2);
        compared++;
      }
    }
    return new EuclideanDistance(Math.sqrt(sum), compared);
  }
}
