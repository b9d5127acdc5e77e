package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.store.Clusters;
import io.jobfit.store.row.ValueOrProblem;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** Advises, back-tests and diagnoses one family or script at a time, on an executor. */
record JobAnalyzer(Engines engines, Clusters clusters, SiteDefaultsSweep siteFiles, Policy policy)
    implements Serializable {

  /**
   * Each part fails alone. A unit that cannot be checked is an exception to the site's advice.
   *
   * @param all its runs, of which {@code runs} are loaded
   */
  JobAnalysis analyze(
      List<RunSummary> all, List<JobRun> runs, AdviceHistory past, InheritedSettings inherited) {
    String cluster = all.get(0).cluster();
    Engine<JobRun> engine = engines.named(all.get(0).executionEngine());
    ClusterContext context = clusters.named(cluster);
    RecommendationManager<JobRun> manager = new RecommendationManager<>(engine, context, policy);
    ValueOrProblem<Review> advice =
        ValueOrProblem.about(
            all,
            "advise",
            () -> {
              Review review = manager.review(runs, past, siteFiles.advised(cluster));
              return review.with(Activity.of(review.advice(), all, siteFiles.period(cluster)));
            });
    Recommendation advised = advice.value() == null ? null : advice.value().advice();
    ValueOrProblem<List<FamilyScore>> scores =
        ValueOrProblem.about(
            all,
            "back-test",
            () -> FamilyScore.of(manager.backtest(runs), Backtest.NIGHTLY_TRIALS));
    ValueOrProblem<List<Diagnosis>> diagnoses =
        ValueOrProblem.about(
            all, "examine", () -> Diagnosis.ofAll(engine.modeler(context), runs, advised, policy));

    ValueOrProblem<List<UnusualRun>> unusual =
        ValueOrProblem.about(
            all,
            "compare the runs of",
            () ->
                UnusualRun.since(
                    siteFiles.period(cluster).lastDayMs(), runs, engine.modeler(context)));
    SiteDefaults<JobRun> defaults = engine.siteDefaults();
    InheritedSettings file = siteFiles.site(cluster, engine.name()).siteFile();
    InheritedSettings own =
        advised == null || advised.activity().expectedPerDay() == 0
            ? inherited.withoutUsage()
            : inherited;
    ValueOrProblem<List<CandidateImpact>> judged =
        ValueOrProblem.about(
            all, "try site defaults on", () -> defaults.judge(runs, own, file, context, policy));
    List<CandidateImpact> impacts =
        Objects.requireNonNullElseGet(
            judged.value(), () -> defaults.exempt(runs, own, file, "The model failed on it."));
    Problems problems =
        advice
            .problems()
            .plus(scores.problems())
            .plus(diagnoses.problems())
            .plus(unusual.problems())
            .plus(judged.problems());
    return new JobAnalysis(
        advice.value(),
        Objects.requireNonNullElse(scores.value(), List.of()),
        Objects.requireNonNullElse(diagnoses.value(), List.of()),
        Objects.requireNonNullElse(unusual.value(), List.of()),
        impacts,
        problems);
  }
}
