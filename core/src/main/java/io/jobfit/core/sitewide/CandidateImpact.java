package io.jobfit.core.sitewide;

import io.jobfit.core.advice.ReportingPeriod;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The effect of each candidate site default on one task type of a family or script.
 *
 * @param exception what it must set to opt out of a candidate, with an empty reason
 * @param usedMbSeconds its tasks' usage in containers whose size it still inherits
 */
public record CandidateImpact(
    SiteException exception, long usedMbSeconds, List<CandidateResult> candidates)
    implements Serializable {

  /**
   * The effect of one candidate.
   *
   * @param reached whether it inherits any of the candidate's values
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

  /** With so many times the usage. */
  public CandidateImpact scaled(double factor) {
    return new CandidateImpact(
        exception,
        Math.round(factor * usedMbSeconds),
        candidates.stream()
            .map(
                one ->
                    new CandidateResult(
                        one.reached, Math.round(factor * one.savedMbSeconds), one.objection))
            .toList());
  }

  /**
   * With the objections that later runs raise. Empty if those runs inherit other values than the
   * earlier ones.
   */
  public Optional<CandidateImpact> withObjectionsOf(CandidateImpact later) {
    if (!side().equals(later.side()) || !exception.lines().equals(later.exception.lines())) {
      return Optional.empty();
    }
    List<CandidateResult> both = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      CandidateResult before = candidates.get(i);
      CandidateResult now = later.candidates.get(i);
      if (before.reached != now.reached) {
        return Optional.empty();
      }
      both.add(before.objection == null && now.objection != null ? now : before);
    }
    return Optional.of(new CandidateImpact(exception, usedMbSeconds, both));
  }

  /** Empty if it needs no exception to that candidate. */
  public Optional<SiteException> exceptionOn(int candidate) {
    return Optional.ofNullable(candidates.get(candidate).objection()).map(exception::because);
  }

  /** Empty if that candidate saves it nothing. */
  public Optional<SiteSaving> savingOn(int candidate, ReportingPeriod period) {
    CandidateResult result = candidates.get(candidate);
    return result.objection() != null || result.savedMbSeconds() <= 0
        ? Optional.empty()
        : Optional.of(
            new SiteSaving(
                cluster(), exception.unitKey(), side(), period, result.savedMbSeconds() / 1024.0));
  }
}
