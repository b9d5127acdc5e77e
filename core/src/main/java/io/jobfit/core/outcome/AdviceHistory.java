package io.jobfit.core.outcome;

import io.jobfit.core.advice.Recommendation;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What earlier nights advised one family or script.
 *
 * @param current the version now advised; null if there is none
 * @param versions all that changed something
 */
public record AdviceHistory(@Nullable String current, List<AdviceVersion> versions)
    implements Serializable {
  public static final AdviceHistory NONE = new AdviceHistory(null, List.of());

  /** One version, and what was last known of it. */
  public record AdviceVersion(Recommendation advice, Outcome outcome) implements Serializable {}

  public AdviceHistory {
    versions = List.copyOf(versions);
  }

  public AdviceHistory plus(AdviceHistory other) {
    return new AdviceHistory(
        current == null ? other.current : current,
        Stream.concat(versions.stream(), other.versions.stream())
            .sorted(Comparator.comparing(one -> one.advice().version()))
            .toList());
  }

  /**
   * The advice, under the version that it had if it was given before. A new version is a hash that
   * takes in the cluster's name, which may have changed since.
   */
  Recommendation asKnown(Recommendation advice) {
    return versions.stream()
        .flatMap(known -> advice.asVersionOf(known.advice()).stream())
        .findFirst()
        .orElse(advice);
  }
}
