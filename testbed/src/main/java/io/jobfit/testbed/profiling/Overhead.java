package io.jobfit.testbed.profiling;

import java.util.Locale;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The mean of paired differences, with the half-width of its 95% interval by Student's t. */
record Overhead(double baseline, double added, double margin) {
  static Overhead of(long[] plain, long[] profiled) {
    SummaryStatistics base = new SummaryStatistics();
    SummaryStatistics differences = new SummaryStatistics();
    for (int i = 0; i < plain.length; i++) {
      base.addValue((double) plain[i]);
      differences.addValue((double) (profiled[i] - plain[i]));
    }
    double t = new TDistribution(plain.length - 1).inverseCumulativeProbability(0.975);
    return new Overhead(
        base.getMean(),
        differences.getMean(),
        t * differences.getStandardDeviation() / Math.sqrt(plain.length));
  }

  String describe() {
    return String.format(
        Locale.ROOT,
        "%.0f ms %+.0f ms: %+.1f%% (95%% interval %+.1f%% to %+.1f%%)",
        baseline,
        added,
        100 * added / baseline,
        100 * (added - margin) / baseline,
        100 * (added + margin) / baseline);
  }
}
