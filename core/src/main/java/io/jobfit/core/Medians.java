package io.jobfit.core;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The median of a measure. */
public final class Medians {
  private Medians() {}

  /** Leaves out those that measure NaN, and is NaN if none is left. */
  public static <T> double of(List<T> some, ToDoubleFunction<T> measure) {
    return new Median().evaluate(some.stream().mapToDouble(measure).toArray());
  }
}
