package io.jobfit.dag.model;

import org.jspecify.annotations.Nullable;

/**
 * What a run gets of a cluster, beside what its baseline got.
 *
 * @param slowness how many times as long a core takes for the same work
 * @param executors the most that the cluster gives; null for as many as the baseline could have
 */
public record Hardware(double slowness, @Nullable Integer executors) {
  public static final Hardware SAME = new Hardware(1, null);
}
