package io.jobfit.core.sitewide;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one side of a family or script would fare on each rung of its cluster's ladder.
 *
 * @param exception what it sets if it cannot take a rung, as yet without the reason
 * @param usedMbSeconds what its tasks have held in containers whose size it still inherits
 */
public record CandidateImpact(
    SiteException exception, long usedMbSeconds, List<CandidateResult> candidates)
    implements Serializable {

  /**
   * The outcome on one rung.
   *
   * @param reached whether it inherits any of the rung's values
   * @param objection why it cannot take them; null if it can
   */
  public record CandidateResult(boolean reached, long savedMbSeconds, @Nullable String objection)
      implements Serializable {}

  public CandidateImpact {
    candidates = List.copyOf(candidates);
  }

  public String cluster() {
    return exception.cluster();
  }

  public String side() {
    return exception.side();
  }

  /** Empty if it needs none on that rung. */
  public Optional<SiteException> exceptionOn(int candidate) {
    return Optional.ofNullable(candidates.get(candidate).objection()).map(exception::because);
  }
}
