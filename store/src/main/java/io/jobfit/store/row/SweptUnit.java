package io.jobfit.store.row;

import io.jobfit.core.Problems;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.sitewide.CandidateImpact;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the sweep remembers of one family or script, so that it can keep its results.
 *
 * @param checked the digests of the runs that have been looked at, of those that a search would
 *     load
 * @param review null if the model failed on it. It has no outcomes, which have their own rows
 * @param impacts of the candidate site defaults, on the usage that the search saw
 * @param findingsPerDay the runs a day that its stored findings have
 */
public record SweptUnit(
    UnitKey key,
    Search search,
    Set<Long> checked,
    @Nullable Review review,
    List<CandidateImpact> impacts,
    List<UnusualRun> unusualRuns,
    double findingsPerDay,
    Problems problems) {

  /**
   * Its last search.
   *
   * @param fingerprint of its inputs, but for the runs
   * @param atMs the start of the cluster's latest run
   * @param digest of all its runs together
   * @param runs how many of them were loaded
   * @param newest the job id of each family's latest run
   * @param vcoreSeconds of the runs that counted toward a site default's saving
   */
  public record Search(
      String fingerprint,
      long atMs,
      long digest,
      int runs,
      List<String> newest,
      double vcoreSeconds) {}
}
