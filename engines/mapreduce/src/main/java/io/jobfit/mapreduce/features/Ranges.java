package io.jobfit.mapreduce.features;

import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** The least and the greatest value of each numeric feature in a store, by {@link #key}. */
public record Ranges(Map<String, Range> byFeature) implements Serializable {
  public static final Ranges NONE = new Ranges(Map.of());

  /** Both ends are values that some profile has. */
  public record Range(double least, double most) implements Serializable {
    double scaled(double value) {
      return Math.max(0, Math.min(1, (value - least) / (most - least)));
    }

    Range merge(Range other) {
      return new Range(Math.min(least, other.least), Math.max(most, other.most));
    }
  }

  public Ranges {
    byFeature = Map.copyOf(byFeature);
  }

  public static Ranges of(Iterable<Features> profiles) {
    Map<String, Range> ranges = new HashMap<>();
    for (Features profile : profiles) {
      for (TaskType side : profile.sides()) {
        Map<String, Double> numbers = profile.taskFeatures(side).numbers();
        if (side == TaskType.MAP) {
          // Without a combiner all records are left.
          numbers.putIfAbsent(Statistic.COMBINE_PAIRS_SEL.name(), 1.0);
          numbers.putIfAbsent(Statistic.COMBINE_SIZE_SEL.name(), 1.0);
        }
        numbers.forEach(
            (name, value) -> ranges.merge(key(side, name), new Range(value, value), Range::merge));
      }
    }
    return new Ranges(ranges);
  }

  /** A feature's name with its side, such as {@code map.MAP_SIZE_SEL}. */
  public static String key(TaskType side, String feature) {
    return (side == TaskType.MAP ? "map." : "reduce.") + feature;
  }

  public Ranges merge(Ranges other) {
    Map<String, Range> merged = new HashMap<>(byFeature);
    other.byFeature.forEach((name, range) -> merged.merge(name, range, Range::merge));
    return new Ranges(merged);
  }

  /**
   * How far apart two values lie once the feature is scaled from 0 to 1. A probe's value beyond the
   * range counts as its end.
   */
  public double apart(TaskType side, String feature, double a, double b) {
    Range range = byFeature.get(key(side, feature));
    if (range == null || range.most() == range.least()) {
      return a == b ? 0 : 1;
    }
    return Math.abs(range.scaled(a) - range.scaled(b));
  }
}
