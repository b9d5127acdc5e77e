package io.jobfit.dag.model;

import io.jobfit.dag.run.Dag;
import java.util.Map;

/**
 * A real run, and how it was set.
 *
 * @param relaunchMs by a stage's id, what a slot loses when its next task needs a new JVM. The
 *     DAG's tasks are without it, as if their executors had been reused
 */
public record ObservedRun(Dag dag, DagSettings settings, Map<Integer, Double> relaunchMs) {
  public ObservedRun(Dag dag, DagSettings settings) {
    this(dag, settings, Map.of());
  }

  /** The bytes that it read from files, without what it read from its own caches. */
  public double inputBytes() {
    return StageObservation.inputBytes(dag);
  }

  /** Its input as a multiple of the other's; 1 unless both read any. */
  public double inputScaleBeside(ObservedRun other) {
    return ratio(inputBytes(), other.inputBytes());
  }

  static double ratio(double bytes, double otherBytes) {
    return bytes > 0 && otherBytes > 0 ? bytes / otherBytes : 1;
  }
}
