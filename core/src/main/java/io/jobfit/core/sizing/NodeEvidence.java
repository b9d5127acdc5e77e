package io.jobfit.core.sizing;

import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.timings.Timings;
import java.io.Serializable;
import java.util.Map;

/**
 * All that is known of node types.
 *
 * @param models by the two types that each is for
 */
public record NodeEvidence(
    NodeCatalogue catalogue, Timings timings, Map<String, ? extends Model> models)
    implements Serializable {
  /** How one engine's work changes from one node type to another, as learned from benchmarks. */
  public interface Model extends Serializable {}
}
