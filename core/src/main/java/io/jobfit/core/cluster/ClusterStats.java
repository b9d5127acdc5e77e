package io.jobfit.core.cluster;

import io.jobfit.core.Drift;
import io.jobfit.core.codec.Encoded;
import java.io.Serializable;

/** What one engine's runs show about their cluster. */
public interface ClusterStats extends Serializable {
  String executionEngine();

  /** With another of the same engine. The result must not depend on the order. */
  ClusterStats merge(ClusterStats other);

  /** Without anything that was fitted to the runs' times, which a back-test must not see. */
  ClusterStats withoutCosts();

  /**
   * Whether results that rest on the earlier statistics are out of date. They are at once if these
   * no longer show something to be safe.
   */
  boolean hasMovedFrom(ClusterStats earlier, Drift drift);

  Encoded encoded();
}
