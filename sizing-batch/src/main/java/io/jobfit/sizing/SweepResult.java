package io.jobfit.sizing;

import io.jobfit.core.Problems;
import java.io.Serializable;

/**
 * What a sweep did.
 *
 * @param subjects how many families and scripts it looked at
 * @param recommendations how many of them should be changed
 */
public record SweepResult(long subjects, long recommendations, Problems problems)
    implements Serializable {

  static final SweepResult NONE = new SweepResult(0, 0, Problems.NONE);

  SweepResult plus(SweepResult other) {
    return new SweepResult(
        subjects + other.subjects,
        recommendations + other.recommendations,
        problems.plus(other.problems));
  }
}
