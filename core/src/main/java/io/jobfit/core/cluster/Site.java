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
public record Site(ClusterSpec spec, Map<String, ClusterStats> stats) implements Serializable {
  public Site {
    stats = Collections.unmodifiableMap(new TreeMap<>(stats));
  }

  public Site(ClusterSpec spec, ClusterStats stats) {
    this(spec, Map.of(stats.executionEngine(), stats));
  }

  /** A cluster of which only the name is known. */
  public static Site unknown(String name) {
    return new Site(ClusterSpec.undeclared(name), Map.of());
  }

  public Site with(ClusterSpec declared) {
    return new Site(declared, stats);
  }

  /** With what some more runs show. */
  public Site plus(ClusterStats more) {
    Map<String, ClusterStats> all = new HashMap<>(stats);
    all.merge(more.executionEngine(), more, ClusterStats::merge);
    return new Site(spec, all);
  }

  /** With the other's statistics too. */
  public Site plus(Site other) {
    Site both = this;
    for (ClusterStats more : other.stats.values()) {
      both = both.plus(more);
    }
    return both;
  }

  public Site withoutCosts() {
    Map<String, ClusterStats> nodesOnly = new HashMap<>(stats);
    nodesOnly.replaceAll((engine, its) -> its.withoutCosts());
    return new Site(spec, nodesOnly);
  }

  /** Whether its size is taken from the history. */
  public boolean isInferred() {
    return spec.nodes() == null;
  }
}
