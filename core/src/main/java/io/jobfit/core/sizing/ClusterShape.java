package io.jobfit.core.sizing;

import io.jobfit.core.pricing.NodeType;
import org.jspecify.annotations.Nullable;

/**
 * A cluster to try.
 *
 * @param type null for today's nodes, if the catalogue does not have their type
 */
public record ClusterShape(@Nullable NodeType type, int nodes) {
  /**
   * Settings that suit one cluster suit another of about as many cores, with as much memory each.
   */
  double distanceTo(ClusterShape other) {
    return Math.abs(logCores() - other.logCores())
        + Math.abs(logMemoryPerCore() - other.logMemoryPerCore());
  }

  double logCores() {
    return Math.log((double) nodes * (type == null ? 1 : type.vcpus()));
  }

  double logMemoryPerCore() {
    return type == null ? 0 : Math.log(type.memoryForTasksMb() / (double) type.vcpus());
  }
}
