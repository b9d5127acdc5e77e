package io.jobfit.core.cluster;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that is known of the cluster that some runs ran on.
 *
 * @param stats by the name of their engine
 */
public record ClusterContext(ClusterSpec spec, Map<String, ClusterStats> stats)
    implements Serializable {
  public ClusterContext {
    stats = Collections.unmodifiableMap(new TreeMap<>(stats));
  }

  public ClusterContext(ClusterSpec spec, ClusterStats stats) {
    this(spec, Map.of(stats.executionEngine(), stats));
  }

  /** A cluster of which only the name is known. */
  public static ClusterContext unknown(String name) {
    return new ClusterContext(ClusterSpec.undeclared(name), Map.of());
  }

  public ClusterContext with(ClusterSpec declared) {
    return new ClusterContext(declared, stats);
  }

  /** With what some more runs show. */
  public ClusterContext plus(ClusterStats more) {
    Map<String, ClusterStats> all = new HashMap<>(stats);
    all.merge(more.executionEngine(), more, ClusterStats::merge);
    return new ClusterContext(spec, all);
  }

  /** With the other's statistics too. */
  public ClusterContext plus(ClusterContext other) {
    ClusterContext both = this;
    for (ClusterStats more : other.stats.values()) {
      both = both.plus(more);
    }
    return both;
  }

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
