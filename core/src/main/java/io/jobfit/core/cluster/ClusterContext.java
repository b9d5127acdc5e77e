package io.jobfit.core.cluster;

import io.jobfit.core.whatif.Calibration;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that is known of the cluster that some runs ran on.
 *
 * @param stats by the name of their engine
 * @param calibrations likewise, for the engines that have been back-tested
 */
public record ClusterContext(
    ClusterSpec spec, Map<String, ClusterStats> stats, Map<String, Calibration> calibrations)
    implements Serializable {
  public ClusterContext {
    stats = Collections.unmodifiableMap(new TreeMap<>(stats));
    calibrations = Collections.unmodifiableMap(new TreeMap<>(calibrations));
  }

  public ClusterContext(ClusterSpec spec, Map<String, ClusterStats> stats) {
    this(spec, stats, Map.of());
  }

  public ClusterContext(ClusterSpec spec, ClusterStats stats) {
    this(spec, Map.of(stats.executionEngine(), stats));
  }

  /** A cluster of which only the name is known. */
  public static ClusterContext unknown(String name) {
    return new ClusterContext(ClusterSpec.undeclared(name), Map.of());
  }

  public ClusterContext with(ClusterSpec declared) {
    return new ClusterContext(declared, stats, calibrations);
  }

  /** In place of any that its engine had. */
  public ClusterContext with(Calibration calibration) {
    Map<String, Calibration> all = new HashMap<>(calibrations);
    all.put(calibration.executionEngine(), calibration);
    return new ClusterContext(spec, stats, all);
  }

  public Calibration calibration(String executionEngine) {
    return calibrations.getOrDefault(executionEngine, Calibration.builtIn(executionEngine));
  }

  /** With what some more runs show. */
  public ClusterContext plus(ClusterStats more) {
    Map<String, ClusterStats> all = new HashMap<>(stats);
    all.merge(more.executionEngine(), more, ClusterStats::merge);
    return new ClusterContext(spec, all, calibrations);
  }

  /** With the other's statistics too, and its calibration of any engine that has none here. */
  public ClusterContext plus(ClusterContext other) {
    ClusterContext both = this;
    for (ClusterStats more : other.stats.values()) {
      both = both.plus(more);
    }
    for (Calibration more : other.calibrations.values()) {
      both = calibrations.containsKey(more.executionEngine()) ? both : both.with(more);
    }
    return both;
  }

  /** Without anything that was fitted to the runs' times, and so with the built-in intervals. */
  public ClusterContext withoutCosts() {
    Map<String, ClusterStats> nodesOnly = new HashMap<>(stats);
    nodesOnly.replaceAll((engine, its) -> its.withoutCosts());
    return new ClusterContext(spec, nodesOnly);
  }

  /** Whether its size is taken from the history. */
  public boolean isInferred() {
    return spec.nodes() == null;
  }
}
