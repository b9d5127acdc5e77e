package io.jobfit.mapreduce.features;

import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * A measure of what a job does to its data, in logarithms. Jobs are compared by ratios, so no third
 * job, however extreme, changes how alike two are.
 */
public enum FeatureScale {
  INPUT_WIDTH,
  /** Map output relative to map input, in bytes. */
  SIZE,
  /** The same in records. */
  PAIRS,
  /** Of a map's output record. */
  OUTPUT_WIDTH,
  COMBINED,
  GROUP_SIZE,
  OUTPUTS_PER_GROUP,
  REDUCED_SIZE;

  /** A filter that passes 1 record in 1,000 one day may pass 3 on the next. */
  private static final double FEW = 0.01;

  /** NaN if the run does not show it. */
  public double of(Features run) {
    TaskFeatures map = run.map();
    TaskFeatures reduce = run.taskFeatures(TaskType.REDUCE);
    double width = map.get(Statistic.INPUT_PAIR_WIDTH);
    double size = map.get(Statistic.MAP_SIZE_SEL);
    double pairs = map.get(Statistic.MAP_PAIRS_SEL);
    double group = reduce.get(Statistic.REDUCE_PAIRS_PER_GROUP);
    double value =
        switch (this) {
          case INPUT_WIDTH -> width;
          case SIZE -> size + FEW;
          case PAIRS -> pairs + FEW;
          case OUTPUT_WIDTH -> width * size / pairs;
          case COMBINED -> map.get(Statistic.COMBINE_PAIRS_SEL) + FEW;
          case GROUP_SIZE -> group;
          case OUTPUTS_PER_GROUP -> group * reduce.get(Statistic.REDUCE_PAIRS_SEL) + FEW;
          case REDUCED_SIZE -> reduce.get(Statistic.REDUCE_SIZE_SEL) + FEW;
        };
    double log = Math.log(value);
    return Double.isFinite(log) ? log : Double.NaN;
  }

  /** 0 if neither run shows it, and infinite if only one does. */
  public double gap(Features a, Features b) {
    double first = of(a);
    double second = of(b);
    if (Double.isNaN(first) || Double.isNaN(second)) {
      return Double.isNaN(first) && Double.isNaN(second) ? 0 : Double.POSITIVE_INFINITY;
    }
    return Math.abs(first - second);
  }
}
