package io.jobfit.sizing;

import io.jobfit.core.Problems;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a sweep did.
 *
 * @param units how many families and scripts it looked at
 * @param searched how many of them it tuned anew. The others' advice was checked, and stands
 * @param recommendations how many of them should be changed
 * @param unmatched a sentence for each entry of the policy that names nothing
 */
public record SweepResult(
    long units, long searched, long recommendations, Problems problems, List<String> unmatched)
    implements Serializable {

  static final SweepResult NONE = new SweepResult(0, 0, 0, Problems.NONE, List.of());

  public SweepResult plus(Problems more, List<String> moreUnmatched) {
    return plus(new SweepResult(0, 0, 0, more, moreUnmatched));
  }

  SweepResult plus(SweepResult other) {
    return new SweepResult(
        units + other.units,
        searched + other.searched,
        recommendations + other.recommendations,
        problems.plus(other.problems),
        Stream.concat(unmatched.stream(), other.unmatched.stream()).toList());
  }
}
