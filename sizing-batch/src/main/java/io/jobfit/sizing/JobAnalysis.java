package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.sitewide.CandidateImpact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the sweep learns from one tuning unit's runs, which it loads once.
 *
 * @param review null if the model failed on it
 */
record JobAnalysis(
    @Nullable Review review,
    List<FamilyScore> scores,
    List<Diagnosis> diagnoses,
    List<UnusualRun> unusualRuns,
    List<CandidateImpact> impacts,
    Problems problems) {}
