package io.jobfit.sizing;

import io.jobfit.contract.Hashes;
import io.jobfit.core.Drift;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.cluster.RunFacts;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSelection;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.store.ResultAccess;
import io.jobfit.store.ResultTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.SweptUnit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Brings the results of some families and scripts up to date, on an executor, and stores them. A
 * unit's memo is deleted before a search's results are written, and written after them, so a sweep
 * that is killed goes on where it was.
 */
record UnitSweeper(JobAnalyzer analyzer, Drift drift) implements Serializable {
  /** The runs to check are loaded for several units at once, up to so many task attempts. */
  private static final int ATTEMPTS_AT_ONCE = 50_000;

  /**
   * What the whole cluster's results need of one unit.
   *
   * @param impacts of the candidate site defaults, on tonight's period
   */
  record Swept(
      UnitKey key, SweepResult result, String queue, Encoded impacts, List<UnusualRun> unusualRuns)
      implements Serializable {}

  List<Swept> sweep(List<UnitRuns> units, ResultAccess results, RunAccess access) throws Exception {
    Map<UnitKey, SweptUnit> stored =
        results.find(ResultTable.SWEPT, units.stream().map(UnitRuns::key).toList());
    List<StandingResults> standing = new ArrayList<>();
    for (UnitRuns unit : units) {
      Optional.ofNullable(stored.get(unit.key()))
          .flatMap(last -> standing(unit, last))
          .ifPresent(standing::add);
    }
    Map<UnitKey, SweptUnit> kept = check(standing, results, access);
    Map<UnitKey, AdviceHistory> past =
        results.past(
            units.stream().map(UnitRuns::key).filter(key -> !kept.containsKey(key)).toList());
    Map<UnitKey, SweptUnit> now = new HashMap<>();
    Map<UnitKey, JobAnalysis> searched = new HashMap<>();
    for (UnitRuns unit : units) {
      SweptUnit its = kept.get(unit.key());
      if (its == null) {
        List<RunSummary> chosen = RunSelection.choose(unit.runs());
        JobAnalysis analysis =
            search(unit, chosen, past.getOrDefault(unit.key(), AdviceHistory.NONE), access);
        searched.put(unit.key(), analysis);
        its = memo(unit, chosen, analysis);
      }
      now.put(unit.key(), its);
    }
    save(stored, now, searched, results);
    return units.stream()
        .map(
            unit ->
                swept(
                    unit,
                    Objects.requireNonNull(now.get(unit.key())),
                    searched.containsKey(unit.key())))
        .toList();
  }

  private Optional<StandingResults> standing(UnitRuns unit, SweptUnit last) {
    List<RunSummary> chosen = RunSelection.choose(unit.runs());
    return Optional.of(new StandingResults(analyzer, unit, chosen, last))
        .filter(
            its ->
                last.search().fingerprint().equals(fingerprint(unit, chosen))
                    && its.mayStand(period(unit)));
  }

  /** Of all that a search takes, but for the runs where they may drift. */
  private String fingerprint(UnitRuns unit, List<RunSummary> chosen) {
    String cluster = unit.key().cluster();
    ClusterStatsStep.Site site =
        analyzer.siteFiles().site(cluster, unit.latest().executionEngine());
    List<Object> inputs =
        new ArrayList<>(
            List.of(
                analyzer.clusters().named(cluster).spec(),
                site.epoch(),
                site.siteValues(),
                analyzer.policy().fingerprint(chosen)));
    if (drift.isNone()) {
      inputs.addAll(
          List.of(
              unit.digest(),
              period(unit),
              analyzer.siteFiles().advised(cluster).stream().map(SiteAdvice::lines).toList()));
    }
    return Hashes.of(inputs.toString());
  }

  /** Those whose results stand, with tonight's activity. */
  private Map<UnitKey, SweptUnit> check(
      List<StandingResults> standing, ResultAccess results, RunAccess access) throws IOException {
    Map<UnitKey, AdviceHistory> past =
        results.past(
            standing.stream()
                .filter(one -> !one.added().isEmpty())
                .map(one -> one.unit().key())
                .toList());
    Map<UnitKey, SweptUnit> kept = new HashMap<>();
    for (int from = 0, to = 0; from < standing.size(); from = to) {
      List<RunSummary> needed = new ArrayList<>();
      for (long attempts = 0; to < standing.size() && attempts < ATTEMPTS_AT_ONCE; to++) {
        List<RunSummary> its = standing.get(to).needed();
        needed.addAll(its);
        attempts += its.stream().mapToLong(RunSummary::attempts).sum();
      }
      Map<UnitKey, List<JobRun>> loaded =
          access.load(needed).stream()
              .collect(Collectors.groupingBy(run -> new UnitKey(run.cluster(), run.unitKey())));
      for (StandingResults one : standing.subList(from, to)) {
        UnitKey key = one.unit().key();
        try {
          one.checked(
                  loaded.getOrDefault(key, List.of()),
                  past.getOrDefault(key, AdviceHistory.NONE),
                  access)
              .flatMap(its -> withActivity(one, its))
              .ifPresent(its -> kept.put(key, its));
        } catch (RuntimeException e) {
          // The search that follows reports it, if it fails too.
          LoggerFactory.getLogger(UnitSweeper.class).info("Could not check {}", key, e);
        }
      }
    }
    return kept;
  }

  /** Empty if it has come to recur, since no saving by a site default was worked out for it. */
  private Optional<SweptUnit> withActivity(StandingResults standing, SweptUnit its) {
    Review review = its.review();
    if (review == null) {
      return Optional.of(its);
    }
    Recommendation advice = review.advice();
    Activity activity = Activity.of(advice, standing.unit().runs(), period(standing.unit()));
    if (its.search().vcoreSeconds() == 0 && vcoreSeconds(standing.unit(), activity) > 0) {
      return Optional.empty();
    }
    if (advice.verdict() != Recommendation.Verdict.APPLIED) {
      advice =
          advice.withRunsSeen(
              (int) standing.chosen().stream().map(RunSummary::execution).distinct().count());
    }
    return Optional.of(
        new SweptUnit(
            its.key(),
            its.search(),
            its.checked(),
            new Review(
                advice.with(activity), review.outcomes(), review.inherited(), review.forTheTuner()),
            its.impacts(),
            its.unusualRuns(),
            drift.moved(its.findingsPerDay(), activity.expectedPerDay())
                ? activity.expectedPerDay()
                : its.findingsPerDay(),
            its.problems()));
  }

  /** Only one tuning unit's runs are in a task's memory at a time. */
  private JobAnalysis search(
      UnitRuns unit, List<RunSummary> chosen, AdviceHistory past, RunAccess access)
      throws IOException {
    ReportingPeriod period = period(unit);
    List<JobRun> runs = access.load(chosen);
    SiteDefaults<JobRun> defaults = analyzer.engines().of(runs.get(0)).siteDefaults();
    Set<String> loaded = runs.stream().map(JobRun::jobId).collect(Collectors.toSet());
    Optional<InheritedSettings> ofOthers =
        access
            .facts(
                unit.runs().stream()
                    .filter(run -> period.contains(run.startMs()) && !loaded.contains(run.jobId()))
                    .map(RunSummary::key)
                    .toList())
            .map(RunFacts::inherited);
    InheritedSettings inherited =
        Stream.concat(
                ofOthers.stream(),
                runs.stream()
                    .map(
                        run ->
                            period.contains(run.startMs())
                                ? defaults.inherited(run)
                                : defaults.inherited(run).withoutUsage()))
            .reduce(InheritedSettings::merge)
            .orElseThrow();
    return analyzer.analyze(unit.runs(), runs, past, inherited);
  }

  private SweptUnit memo(UnitRuns unit, List<RunSummary> chosen, JobAnalysis analysis) {
    Review review = analysis.review();
    Activity activity = review == null ? Activity.NONE : review.advice().activity();
    return new SweptUnit(
        unit.key(),
        new SweptUnit.Search(
            fingerprint(unit, chosen),
            period(unit).lastMs(),
            unit.digest(),
            chosen.size(),
            unit.families().stream().map(family -> family.latest().jobId()).toList(),
            vcoreSeconds(unit, activity)),
        chosen.stream().map(unit::digest).collect(Collectors.toSet()),
        review,
        analysis.impacts(),
        analysis.unusualRuns(),
        activity.expectedPerDay(),
        analysis.problems());
  }

  private static void save(
      Map<UnitKey, SweptUnit> stored,
      Map<UnitKey, SweptUnit> now,
      Map<UnitKey, JobAnalysis> searched,
      ResultAccess results)
      throws Exception {
    List<UnitKey> anew = List.copyOf(searched.keySet());
    List<SweptUnit> changed =
        now.values().stream()
            .filter(its -> searched.containsKey(its.key()) || !its.equals(stored.get(its.key())))
            .toList();
    results.replace(
        ResultTable.SWEPT, anew.stream().filter(stored::containsKey).toList(), List.of());
    results.advise(changed.stream().flatMap(its -> Stream.ofNullable(its.review())).toList());
    results.withhold(
        changed.stream().filter(its -> its.review() == null).map(SweptUnit::key).toList());
    results.replace(
        ResultTable.BACKTESTS,
        anew,
        searched.values().stream().flatMap(one -> one.scores().stream()).toList());
    results.replace(
        ResultTable.DIAGNOSIS,
        anew,
        searched.values().stream().flatMap(one -> one.diagnoses().stream()).toList());
    Map<UnitKey, Double> perDay = new HashMap<>();
    changed.stream()
        .filter(
            its ->
                !searched.containsKey(its.key())
                    && its.findingsPerDay()
                        != Objects.requireNonNull(stored.get(its.key())).findingsPerDay())
        .forEach(its -> perDay.put(its.key(), its.findingsPerDay()));
    results.save(
        ResultTable.DIAGNOSIS,
        results.all(ResultTable.DIAGNOSIS, List.copyOf(perDay.keySet())).stream()
            .map(
                one ->
                    one.withRunsPerDay(
                        perDay.getOrDefault(new UnitKey(one.cluster(), one.unitKey()), 0.0)))
            .toList());
    results.save(ResultTable.SWEPT, changed);
  }

  /** A site default's saving follows the job's usage from one search to the next. */
  private Swept swept(UnitRuns unit, SweptUnit its, boolean searched) {
    Review review = its.review();
    double then = its.search().vcoreSeconds();
    double usage =
        review == null || then == 0 ? 1 : vcoreSeconds(unit, review.advice().activity()) / then;
    boolean changes = review != null && review.advice().verdict() == Recommendation.Verdict.CHANGE;
    return new Swept(
        its.key(),
        new SweepResult(1, searched ? 1 : 0, changes ? 1 : 0, its.problems(), List.of()),
        review == null ? unit.latest().queue() : review.advice().queue(),
        new Encoded(
            Codecs.IMPACTS.encode(
                its.impacts().stream().map(impact -> impact.scaled(usage)).toList())),
        its.unusualRuns().stream()
            .filter(run -> run.startMs() >= period(unit).lastDayMs())
            .toList());
  }

  /** Of the runs that count toward a site default's saving. */
  private double vcoreSeconds(UnitRuns unit, Activity activity) {
    return activity.expectedPerDay() == 0
        ? 0
        : unit.runs().stream()
            .filter(run -> period(unit).contains(run.startMs()))
            .mapToDouble(RunSummary::vcoreSeconds)
            .sum();
  }

  private ReportingPeriod period(UnitRuns unit) {
    return analyzer.siteFiles().period(unit.key().cluster());
  }
}
