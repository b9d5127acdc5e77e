package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.search.Optimizer;
import io.jobfit.core.search.Optimizer.ScoredChanges;
import io.jobfit.core.search.Scorer;
import io.jobfit.core.settings.SettingCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides what to recommend for a family or script. The same runs always give the same answer. */
public final class Advisor<R extends JobRun> {
  /** A faster alternative is reported if it is at least this many times as fast. */
  private static final double MUCH_FASTER = 1.25;

  /** New advice must beat the current advice by this share. */
  private static final double CLEARLY_BETTER = 0.1;

  private final Function<List<R>, Backtest<R>> backtests;
  private final SettingCatalog catalog;
  private final JobModeler<R> modeler;
  private final Policy policy;
  private final TuningMethod method;

  /** How settings are chosen. */
  public enum TuningMethod {
    /** By the model's predictions. */
    SEARCH,
    /** By rules of thumb, as a baseline to compare with. */
    RULES
  }

  public Advisor(Engine<R> engine, ClusterContext context, Policy policy) {
    this(engine, context, policy, TuningMethod.SEARCH);
  }

  public Advisor(Engine<R> engine, ClusterContext context, Policy policy, TuningMethod method) {
    this(engine, context, policy, method, runs -> new Backtest<>(engine, runs, context));
  }

  /** For a caller that has a use for the back-test of the runs too. */
  public Advisor(
      Engine<R> engine,
      ClusterContext context,
      Policy policy,
      TuningMethod method,
      Function<List<R>, Backtest<R>> backtests) {
    this.backtests = backtests;
    this.catalog = engine.settings();
    this.modeler = engine.modeler(context);
    this.policy = policy;
    this.method = method;
  }

  /** Advises from the latest typical run, given all runs of one tuning unit on one cluster. */
  public Recommendation advise(List<R> runs) {
    return advise(Baselines.ofScript(runs), runs);
  }

  /** Advises from one run, as it ran. */
  public Recommendation advise(R baseline, List<R> runs) {
    return advise(baseline, runs, () -> modeler.fit(baseline, runs, policy));
  }

  /**
   * Advises with another model of the job, such as one for other input. It is fitted only if it is
   * needed.
   */
  public Recommendation advise(R baseline, List<R> runs, Supplier<FittedJob<?>> model) {
    RecommendationFactory answers = RecommendationFactory.forRuns(runs);
    if (runs.stream().anyMatch(policy::excludesFamily)) {
      return answers.none(baseline, Verdict.EXCLUDED, "The policy excludes it.");
    }
    if (policy.excludesQueue(baseline)) {
      return answers.none(baseline, Verdict.EXCLUDED, "The policy excludes its queue.");
    }
    Optional<String> untunable = modeler.whyLeaveAlone(baseline);
    if (untunable.isPresent()) {
      return answers.none(baseline, Verdict.LEAVE_ALONE, untunable.get());
    }
    Optional<FailureFix> fix = modeler.failureFix(runs, policy);
    if (fix.isPresent()) {
      return answers.of(fix.get());
    }
    if (!baseline.canBeBaseline()) {
      return answers.none(baseline, Verdict.NO_BASELINE, Baselines.whyNone(baseline));
    }
    FittedJob<?> job = model.get();
    return job.whyLeaveAlone()
        .map(why -> answers.leaveAlone(job, why))
        .orElseGet(
            () ->
                method == TuningMethod.RULES ? byRules(job, answers) : byModel(job, runs, answers));
  }

  private Recommendation byModel(FittedJob<?> job, List<R> runs, RecommendationFactory answers) {
    TimeCheck check = check(job, runs);
    return bySearch(MemoryOnlyJob.ifFailed(job, check), answers).withBacktestError(check.error());
  }

  private TimeCheck check(FittedJob<?> job, List<R> runs) {
    return TimeCheck.of(backtests.apply(runs), job.baselines());
  }

  /** Whether the policy still allows these changes to this run, which had not had them. */
  public boolean allows(R baseline, List<R> runs, List<Change> changes) {
    return baseline.failed()
        ? !excludes(baseline, runs) && !locks(changes, List.of(baseline))
        : allowing(baseline, runs, changes).isPresent();
  }

  private boolean excludes(R baseline, List<R> runs) {
    return runs.stream().anyMatch(policy::excludesFamily) || policy.excludesQueue(baseline);
  }

  private boolean locks(List<Change> changes, List<? extends JobRun> baselines) {
    return changes.stream()
        .map(change -> catalog.setBy(change.setting()).get(0))
        .anyMatch(setting -> baselines.stream().anyMatch(run -> policy.locks(setting, run)));
  }

  private Optional<FittedJob<?>> allowing(R baseline, List<R> runs, List<Change> changes) {
    if (excludes(baseline, runs) || !baseline.canBeBaseline()) {
      return Optional.empty();
    }
    return Optional.<FittedJob<?>>of(modeler.fit(baseline, runs, policy))
        .filter(job -> allows(job, changes));
  }

  private <C> boolean allows(FittedJob<C> job, List<Change> changes) {
    return !locks(changes, job.baselines())
        && allowed(job).containsAll(job.needs(job.valuesOf(changes)));
  }

  /**
   * Earlier advice with today's predictions and reasons. Empty if it is no longer safe, allowed or
   * a gain, rests on times that are now predicted poorly, or is clearly beaten.
   *
   * @param fresh what today's search gives, for its withheld and faster alternatives
   */
  public Optional<Recommendation> again(
      R baseline, List<R> runs, List<Change> changes, Recommendation fresh) {
    RecommendationFactory answers = RecommendationFactory.forRuns(runs);
    return allowing(baseline, runs, changes)
        .<FittedJob<?>>map(job -> MemoryOnlyJob.ifFailed(job, check(job, runs)))
        .filter(
            job ->
                !(job instanceof MemoryOnlyJob)
                    || settings(fresh.changes()).containsAll(settings(changes)))
        .flatMap(job -> ifStillGood(job, changes, fresh.changes()))
        .map(
            proposal ->
                answers
                    .recommend(proposal, fresh.withheld(), fresh.fastest())
                    .withBacktestError(fresh.backtestError()));
  }

  /**
   * The changes as advice from this run, if they are safe, allowed and a gain for it. Nothing is
   * searched.
   */
  public Optional<Recommendation> checked(R baseline, List<R> runs, List<Change> changes) {
    return allowing(baseline, runs, changes)
        .flatMap(job -> ifStillGood(job, changes, List.of()))
        .map(proposal -> RecommendationFactory.forRuns(runs).of(proposal, "", List.of(), null));
  }

  private static List<String> settings(List<Change> changes) {
    return changes.stream().map(Change::setting).toList();
  }

  /**
   * Scored as a search scores them. Standing advice needs only half the gain of new, so that it
   * does not come and go.
   */
  private <C> Optional<Proposal<?>> ifStillGood(
      FittedJob<C> job, List<Change> changes, List<Change> rival) {
    C values = job.valuesOf(changes);
    Scorer<C> scorer = new Scorer<>(job, policy.objective(), allowed(job), true);
    double score = scorer.score(values);
    return score <= 1 - policy.minGain() / 2
            && scorer.score(job.valuesOf(rival)) > (1 - CLEARLY_BETTER) * score
        ? Optional.of(Proposal.of(job, values))
        : Optional.empty();
  }

  /** What a job is expected to gain from new site defaults, which it inherits. */
  public Recommendation inherited(Proposal<?> siteDefaults, List<R> runs) {
    return RecommendationFactory.forRuns(runs)
        .of(siteDefaults, Summaries.of(siteDefaults.effect()), List.of(), null)
        .asSiteDefault();
  }

  /** No change, for a reason that lies outside the model. */
  public Recommendation leaveAlone(R baseline, List<R> runs, String why) {
    RecommendationFactory answers = RecommendationFactory.forRuns(runs);
    return baseline.canBeBaseline()
        ? answers.leaveAlone(modeler.fit(baseline, runs, policy), why)
        : answers.none(baseline, Verdict.LEAVE_ALONE, why);
  }

  /** What each change of the advice for this baseline saves, one after another. */
  public List<ChangeEffect> steps(Recommendation advice, R baseline, List<R> runs) {
    if (advice.changes().isEmpty() || advice.isFailureFix()) {
      return List.of();
    }
    FittedJob<?> job = modeler.fit(baseline, runs, policy);
    return ChangeEffect.of(MemoryOnlyJob.ifFailed(job, check(job, runs)), advice.changes());
  }

  private Set<Permission> allowed(FittedJob<?> job) {
    return policy.allowed(catalog.permissions(), job.baselines());
  }

  private Recommendation byRules(FittedJob<?> job, RecommendationFactory answers) {
    Proposal<?> rules = job.byRules(allowed(job));
    return answers.of(
        rules,
        rules.changes().isEmpty() ? "No rule applies." : Summaries.of(rules.effect()),
        List.of(),
        null);
  }

  private <C> Recommendation bySearch(FittedJob<C> job, RecommendationFactory answers) {
    Optimizer<C> optimizer = new Optimizer<>(job, policy.objective(), allowed(job));
    ScoredChanges<C> best = optimizer.best();
    double gain = 1 - best.score();
    // A smaller container saves for certain. A gain in time must stand out from the runs' scatter.
    boolean worthIt =
        gain > 0
            && gain >= policy.minGain()
            && (job.lowersMemory(best.changes()) || -Math.log(best.score()) >= job.runNoise());
    List<Withheld> withheld = withheld(job, optimizer, worthIt ? best.score() : 1);
    Estimate advised = job.estimate(worthIt ? best.changes() : job.unchanged());
    Estimate fastest = fastest(job, optimizer, advised);
    return worthIt
        ? answers.recommend(Proposal.of(job, best.changes()), withheld, fastest)
        : answers.of(
            Proposal.unchanged(job),
            (job instanceof MemoryOnlyJob
                    ? "Smaller containers would save too little, or not be safe."
                    : Summaries.whyNoChange(gain, policy))
                + Summaries.remarks(job, advised, fastest),
            withheld,
            fastest);
  }

  /** What the objective {@code time} would give, if that is much faster than the advice. */
  private <C> @Nullable Estimate fastest(FittedJob<C> job, Optimizer<C> done, Estimate advised) {
    if (policy.objective() != Objective.BALANCED) {
      return null;
    }
    Estimate fastest =
        job.estimate(new Optimizer<>(job, Objective.TIME, allowed(job), done).best().changes());
    return advised.seconds() >= MUCH_FASTER * fastest.seconds()
            && advised.seconds() > fastest.secondsHigh()
        ? fastest
        : null;
  }

  /** Searches again with the permissions that the policy does not give. */
  private <C> List<Withheld> withheld(FittedJob<C> job, Optimizer<C> strict, double advisedScore) {
    Set<Permission> allowed = allowed(job);
    if (allowed.containsAll(catalog.permissions())) {
      return List.of();
    }
    ScoredChanges<C> free =
        new Optimizer<>(job, policy.objective(), Set.copyOf(catalog.permissions()), strict).best();
    List<Permission> needed = new ArrayList<>(job.needs(free.changes()));
    needed.removeAll(allowed);
    if (needed.isEmpty() || 1 - free.score() / advisedScore < Math.max(policy.minGain(), 0.01)) {
      return List.of();
    }
    String name = job.baselines().get(0).unitKey();
    return List.of(
        new Withheld(
            job.explain(free.changes()),
            job.estimate(free.changes()),
            needed.stream().map(Permission::risk).collect(Collectors.joining(" ")),
            needed.stream()
                .map(permission -> permission.key() + ": [" + name + "]")
                .collect(Collectors.joining("\n"))));
  }
}
