package io.jobfit.core.outcome;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.outcome.AdviceHistory.AdviceVersion;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.sitewide.SiteAdvice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides tonight's advice for a family or script, knowing what was advised before and what came of
 * it. Advice stays until it does harm, the job changes, or something clearly better is found.
 */
public final class RecommendationManager<R extends JobRun> {

  private final Engine<R> engine;
  private final AdviceTracker<R> tracker;
  private final ClusterContext context;
  private final Policy policy;
  private final IdentityHashMap<List<R>, Backtest<R>> backtests = new IdentityHashMap<>();

  /**
   * One night's answer.
   *
   * @param outcomes of the earlier versions
   * @param inherited the site defaults that the job is first seen to have, as versions of its own
   * @param forTheTuner the line of a {@link TunerEntry}
   */
  public record Review(
      Recommendation advice,
      List<Outcome> outcomes,
      List<Recommendation> inherited,
      String forTheTuner)
      implements Serializable {
    public Review with(Activity activity) {
      return new Review(advice.with(activity), outcomes, inherited, forTheTuner);
    }
  }

  public RecommendationManager(Engine<R> engine, ClusterContext context, Policy policy) {
    this.engine = engine;
    this.tracker = engine.adviceTracker();
    this.context = context;
    this.policy = policy;
  }

  /** Given all runs of one tuning unit, and all site defaults ever advised for its cluster. */
  public Review review(List<R> runs, AdviceHistory past, List<SiteAdvice> siteDefaults) {
    List<AdviceVersion> versions = new ArrayList<>(past.versions());
    Optional<Recommendation> inherited =
        engine
            .siteDefaults()
            .adopted(runs, siteDefaults, context, policy)
            .map(adopted -> past.asKnown(advisor(policy).inherited(adopted, runs)))
            .filter(
                one ->
                    versions.stream()
                        .noneMatch(known -> known.advice().version().equals(one.version())));
    Map<String, List<R>> with =
        Uptake.attribute(
            Stream.concat(versions.stream().map(AdviceVersion::advice), inherited.stream())
                .toList(),
            runs,
            tracker);
    List<Recommendation> added =
        inherited.filter(one -> with.containsKey(one.version())).stream().toList();
    added.forEach(one -> versions.add(new AdviceVersion(one, Outcome.proposed(one))));
    List<AdviceVersion> judged = judge(versions, with, runs);
    List<AdviceVersion> withdrawn = withdrawn(judged);
    Optional<Recommendation> current =
        judged.stream()
            .filter(one -> !withdrawn.contains(one))
            .map(AdviceVersion::advice)
            .filter(one -> one.version().equals(past.current()))
            .findFirst();
    Recommendation advice =
        current
            .filter(one -> servesAsApplied(one, runs))
            .map(Recommendation::applied)
            .orElseGet(() -> past.asKnown(adviseAgain(runs, past, current, withdrawn)));
    return new Review(
        advice,
        judged.stream().map(AdviceVersion::outcome).toList(),
        added,
        tracker.tunerEntry(advice, runs).line());
  }

  private List<AdviceVersion> judge(
      List<AdviceVersion> versions, Map<String, List<R>> with, List<R> runs) {
    List<AdviceVersion> judged = new ArrayList<>();
    for (AdviceVersion one : versions) {
      List<R> its = with.getOrDefault(one.advice().version(), List.of());
      Outcome outcome =
          OutcomeEvaluator.judge(engine, one.advice(), one.outcome(), its, runs, context, policy);
      judged.add(new AdviceVersion(one.advice(), outcome));
    }
    return judged;
  }

  private static List<AdviceVersion> withdrawn(List<AdviceVersion> versions) {
    return versions.stream()
        .filter(one -> one.outcome().state() == Outcome.OutcomeState.WITHDRAWN)
        .toList();
  }

  /** Whether any of these runs bears on the outcome of a version. */
  public boolean hasOutcome(List<R> runs, AdviceHistory past) {
    return past.versions().stream()
        .filter(one -> one.outcome().state() != Outcome.OutcomeState.WITHDRAWN)
        .map(AdviceVersion::advice)
        .anyMatch(
            advice ->
                runs.stream()
                    .anyMatch(
                        run ->
                            advice.version().equals(run.stamp())
                                || tracker.uptake(advice, run, runs) != Uptake.NONE));
  }

  /**
   * Judges the outcomes on all runs, and keeps the advice without a search. Empty if a version has
   * done harm, or the job has taken up or left its advice.
   */
  public Optional<Review> withOutcomes(Recommendation advice, List<R> runs, AdviceHistory past) {
    List<AdviceVersion> versions = past.versions();
    List<AdviceVersion> judged =
        judge(
            versions,
            Uptake.attribute(versions.stream().map(AdviceVersion::advice).toList(), runs, tracker),
            runs);
    boolean applied = !advice.changes().isEmpty() && servesAsApplied(advice, runs);
    return withdrawn(judged).size() > withdrawn(versions).size()
            || applied != (advice.verdict() == Verdict.APPLIED)
        ? Optional.empty()
        : Optional.of(
            new Review(
                advice,
                judged.stream().map(AdviceVersion::outcome).toList(),
                List.of(),
                tracker.tunerEntry(advice, runs).line()));
  }

  /**
   * Keeps the advice without a search, if it is safe and a gain for some later runs too, and they
   * have the values that it replaces.
   *
   * @param runs the later ones, and at least each family's last before them
   */
  public Optional<Review> ifStillSafe(Review standing, List<R> runs) {
    Recommendation advice = standing.advice();
    Optional<Recommendation> now = Optional.of(advice);
    if (advice.verdict() == Verdict.CHANGE) {
      R baseline = Baselines.ofScript(runs);
      now =
          advisor(policy)
              .checked(baseline, runs, advice.changes())
              .filter(
                  again ->
                      !tracker.changedByTuner(baseline)
                          && withoutReasons(again).equals(withoutReasons(advice)));
    }
    return now.flatMap(
            again ->
                updated(TunerEntry.of(standing.forTheTuner()), tracker.tunerEntry(again, runs)))
        .map(entry -> new Review(advice, List.of(), List.of(), entry.line()));
  }

  private static List<Recommendation.Change> withoutReasons(Recommendation advice) {
    return advice.changes().stream()
        .map(
            one ->
                new Recommendation.Change(
                    one.setting(), one.current(), one.recommended(), "", one.setBy()))
        .toList();
  }

  /** With the times of later submissions. Empty if those have other code, settings or commands. */
  private static Optional<TunerEntry> updated(TunerEntry entry, TunerEntry later) {
    for (Map.Entry<String, TunerEntry.Precondition> stage : later.preconditions.entrySet()) {
      TunerEntry.Precondition before = entry.preconditions.get(stage.getKey());
      if (before == null
          || !before.code.equals(stage.getValue().code)
          || !before.settings.equals(stage.getValue().settings)) {
        return Optional.empty();
      }
    }
    if (!entry.submissions.keySet().containsAll(later.submissions.keySet())) {
      return Optional.empty();
    }
    Map<String, TunerEntry.RecentRuns> submissions = new HashMap<>(entry.submissions);
    later.submissions.forEach(
        (command, runs) ->
            submissions.merge(
                command,
                runs,
                (old, now) ->
                    new TunerEntry.RecentRuns(old.sinceMs, Math.max(old.lastMs, now.lastMs))));
    return Optional.of(
        new TunerEntry(
            entry.cluster,
            entry.unitKey,
            entry.action,
            entry.version,
            entry.changes,
            entry.preconditions,
            submissions));
  }

  /** A job that runs well with its advice would otherwise seem to need none. */
  private boolean servesAsApplied(Recommendation advice, List<R> runs) {
    R latest = Baselines.ofScript(runs);
    Optional<Double> bytes = tracker.inputBytes(latest);
    boolean inRange =
        advice.stages().stream()
            .filter(stage -> stage.family().equals(latest.family()))
            .allMatch(
                stage ->
                    tracker.changedByTuner(latest)
                        || bytes
                            .filter(
                                size ->
                                    size < stage.minInputBytes() || size > stage.maxInputBytes())
                            .isEmpty());
    R original =
        runs.stream()
            .filter(run -> advice.stages().get(0).jobId().equals(run.jobId()))
            .findFirst()
            .orElse(latest);
    return tracker.uptake(advice, latest, runs) == Uptake.WHOLE
        && !advice.startsFrom(latest.jobId())
        && inRange
        && engine
            .modeler(context)
            .failureFix(runs, policy)
            .filter(fix -> !advice.startsFrom(fix.failed().jobId()))
            .isEmpty()
        && advisor(policy).allows(original, runs, advice.changes());
  }

  private Recommendation adviseAgain(
      List<R> runs,
      AdviceHistory past,
      Optional<Recommendation> current,
      List<AdviceVersion> withdrawn) {
    List<R> asSubmitted = runs.stream().filter(run -> !tracker.changedByTuner(run)).toList();
    Advisor<R> unpinned = advisor(policy);
    if (asSubmitted.isEmpty()) {
      return unpinned.leaveAlone(
          Baselines.ofScript(runs),
          runs,
          "The tuner changed every stored run. New advice needs a run with the job's own"
              + " settings.");
    }
    R baseline = Baselines.ofScript(asSubmitted);
    // A fix that was not enough is followed by a larger one.
    List<AdviceVersion> pinning =
        withdrawn.stream()
            .filter(
                one ->
                    !one.advice().isFailureFix() && tracker.startsAsBefore(one.advice(), baseline))
            .toList();
    Advisor<R> advisor =
        advisor(
            policy.pinning(
                pinning.stream()
                    .flatMap(one -> one.advice().changes().stream())
                    .map(change -> engine.settings().setBy(change.setting()).get(0))
                    .toList()));
    Recommendation fresh = past.asKnown(advisor.advise(baseline, runs));
    Optional<AdviceVersion> repeated =
        withdrawn.stream()
            .filter(one -> one.advice().version().equals(fresh.version()))
            .findFirst();
    Optional<AdviceVersion> cause =
        repeated.or(
            () ->
                pinning.stream().findFirst().filter(one -> fresh.verdict() == Verdict.LEAVE_ALONE));
    if (cause.isPresent()) {
      return unpinned.leaveAlone(
          baseline,
          runs,
          "%s was withdrawn. %s"
              .formatted(cause.get().advice().version(), cause.get().outcome().reason()));
    }
    return current
        .filter(
            old ->
                !fresh.isFailureFix()
                    && !old.version().equals(fresh.version())
                    && tracker.startsAsBefore(old, baseline))
        .flatMap(old -> advisor.again(baseline, runs, old.changes(), fresh))
        .orElse(fresh);
  }

  /** The one that advice from these runs goes by, with the trials that it has made so far. */
  public Backtest<R> backtest(List<R> runs) {
    return backtests.computeIfAbsent(runs, same -> new Backtest<>(engine, same, context));
  }

  private Advisor<R> advisor(Policy rules) {
    return new Advisor<>(engine, context, rules, Advisor.TuningMethod.SEARCH, this::backtest);
  }
}
