package io.jobfit.core.cluster;

import io.jobfit.core.codec.Encoded;
import java.io.Serializable;

/** What one engine's runs show about their cluster. */
public interface ClusterStats extends Serializable {
  String executionEngine();

  /** With another of the same engine. The result must not depend on the order. */
  ClusterStats merge(ClusterStats other);

  /** Without anything that was fitted to the runs' times, which a back-test must not see. */
  ClusterStats withoutCosts();

  Encoded encoded();
}
