package io.jobfit.mapreduce.learn;

import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Predicts the cost factors on one node type from those on another (Elastisizer, section 6.1).
 *
 * @param method the one that did best in cross-validation
 * @param regression gives the logarithm of a factor's ratio
 * @param workSeconds what the benchmark's tasks spent on their data; 0 if that is not known
 * @param errors each method's mean absolute error in that logarithm, on jobs that were held out
 */
public record RelativeModel(
    String method,
    Regression regression,
    CostRanges ranges,
    double delayRatio,
    double modelError,
    double workSeconds,
    Map<String, Double> errors)
    implements ModelParameters, NodeSpeedRatio, NodeEvidence.Model {
  /** The kind under which these models are stored. */
  public static final String KIND = "relative";

  /** What two types can differ by in compiled code, beyond what their first seconds show. */
  private static final double ERROR_WHEN_COMPILED = 0.75;

  private static final double HALF_COMPILED_SECONDS = 5;

  public RelativeModel {
    errors = Collections.unmodifiableMap(new TreeMap<>(errors));
  }

  /** The name under which one is stored. */
  public static String name(String sourceType, String targetType) {
    return (sourceType + " to " + targetType).toLowerCase(Locale.ROOT);
  }

  @Override
  public double ratio(TaskType side, CostFactor factor, Map<CostFactor, Double> measured) {
    return Math.exp(regression.predict(ranges.features(side, factor, measured)));
  }

  /** A benchmark of short tasks times a JVM that is warming up, and says less about long ones. */
  @Override
  public double modelError(double jobWorkSeconds) {
    return Math.hypot(
        modelError,
        ERROR_WHEN_COMPILED * Math.max(0, compiled(jobWorkSeconds) - compiled(workSeconds)));
  }

  private static double compiled(double seconds) {
    return 1 / (1 + Math.pow(HALF_COMPILED_SECONDS / seconds, 2));
  }
}
