package io.jobfit.matching;

import io.jobfit.core.Problems;
import java.io.Serializable;

/**
 * What a matching did.
 *
 * @param probes the samples and new jobs that it looked at
 * @param matched those of them that have a match on every side
 */
public record MatchResult(long probes, long matched, Problems problems) implements Serializable {
  static final MatchResult NONE = new MatchResult(0, 0, Problems.NONE);

  MatchResult plus(MatchResult other) {
    return new MatchResult(
        probes + other.probes, matched + other.matched, problems.plus(other.problems));
  }
}
