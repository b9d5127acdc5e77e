package io.jobfit.sizing;

import io.jobfit.core.Drift;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.store.RunAccess;
import io.jobfit.store.row.SweptUnit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps one tuning unit's results without a search, if its new runs allow that. Those runs are
 * checked against the advice and every candidate site default, and count toward the outcomes.
 *
 * @param chosen the runs that a search would load
 */
record StandingResults(
    JobAnalyzer analyzer, UnitRuns unit, List<RunSummary> chosen, SweptUnit last) {

  /** The chosen runs that no night has looked at. */
  List<RunSummary> added() {
    return chosen.stream().filter(run -> !last.checked().contains(unit.digest(run))).toList();
  }

  /** Whether the summaries give no cause for a search. */
  boolean mayStand(ReportingPeriod period) {
    SweptUnit.Search search = last.search();
    if (unit.digest() == search.digest()) {
      return true;
    }
    List<RunSummary> added = added();
    List<RunSummary> before = before();
    Review review = last.review();
    if (review == null
        || last.problems().count() > 0
        || review.advice().isFailureFix()
        || Drift.hasExpired(unit.key().unitKey(), search.atMs(), period.lastMs())
        || chosen.size() >= 2 * search.runs()
        || before.size() < search.newest().size()
        || !Collections.disjoint(before, added)) {
      return false;
    }
    for (UnitRuns family : unit.families()) {
      Predicate<RunSummary> its = run -> run.family().equals(family.latest().family());
      List<RunSummary> more = added.stream().filter(its).toList();
      if (!more.isEmpty()
          && before.stream()
              .filter(its)
              .noneMatch(one -> RoutineRuns.bySummaries(family.runs(), one, more))) {
        return false;
      }
    }
    return true;
  }

  private List<RunSummary> before() {
    return unit.runs().stream()
        .filter(run -> last.search().newest().contains(run.jobId()))
        .toList();
  }

  /** The runs that {@link #checked} takes: those added, and each family's last at the search. */
  List<RunSummary> needed() {
    List<RunSummary> added = added();
    return added.isEmpty()
        ? List.of()
        : Stream.concat(before().stream(), added.stream()).sorted(RunSummary.OLDEST_FIRST).toList();
  }

  /**
   * Empty if the runs call for a search. A job is loaded whole only if it has taken some advice, or
   * these runs leave a doubt.
   */
  Optional<SweptUnit> checked(List<JobRun> runs, AdviceHistory past, RunAccess access)
      throws IOException {
    if (runs.isEmpty()) {
      return Optional.of(last);
    }
    Engine<JobRun> engine = analyzer.engines().of(runs.get(0));
    ClusterContext context = analyzer.clusters().named(unit.key().cluster());
    RecommendationManager<JobRun> manager =
        new RecommendationManager<>(engine, context, analyzer.policy());
    Optional<Review> review =
        last.review() != null && areRoutine(runs, engine)
            ? Optional.of(last.review())
            : Optional.empty();
    if (review.isPresent() && review.get().advice().verdict() != Recommendation.Verdict.APPLIED) {
      Review standing = review.get();
      review = manager.ifStillSafe(standing, runs);
      if (review.isEmpty()) {
        // A few runs may be too little evidence for what all of them allow.
        review = manager.ifStillSafe(standing, access.load(chosen));
      }
    }
    if (review.isPresent()
        && (review.get().advice().verdict() == Recommendation.Verdict.APPLIED
            || manager.hasOutcome(runs, past))) {
      review = manager.withOutcomes(review.get().advice(), access.load(chosen), past);
    }
    return review.flatMap(
        kept ->
            impacts(runs, engine, context)
                .map(
                    impacts ->
                        new SweptUnit(
                            last.key(),
                            last.search(),
                            chosen.stream().map(unit::digest).collect(Collectors.toSet()),
                            kept,
                            impacts,
                            last.unusualRuns(),
                            last.findingsPerDay(),
                            last.problems())));
  }

  private boolean areRoutine(List<JobRun> runs, Engine<JobRun> engine) {
    Map<Boolean, List<JobRun>> known =
        runs.stream()
            .collect(
                Collectors.partitioningBy(run -> last.search().newest().contains(run.jobId())));
    return known.getOrDefault(false, List.of()).stream()
        .allMatch(
            run ->
                known.getOrDefault(true, List.of()).stream()
                    .anyMatch(
                        before ->
                            before.family().equals(run.family())
                                && RoutineRuns.isLike(run, before, engine.adviceTracker())));
  }

  private Optional<List<CandidateImpact>> impacts(
      List<JobRun> runs, Engine<JobRun> engine, ClusterContext context) {
    InheritedSettings file =
        analyzer.siteFiles().site(unit.key().cluster(), engine.name()).siteFile();
    List<CandidateImpact> later =
        engine.siteDefaults().judge(runs, file, file, context, analyzer.policy());
    List<CandidateImpact> both = new ArrayList<>();
    for (int i = 0; i < Math.min(later.size(), last.impacts().size()); i++) {
      last.impacts().get(i).withObjectionsOf(later.get(i)).ifPresent(both::add);
    }
    return both.size() == Math.max(later.size(), last.impacts().size())
        ? Optional.of(both)
        : Optional.empty();
  }
}
