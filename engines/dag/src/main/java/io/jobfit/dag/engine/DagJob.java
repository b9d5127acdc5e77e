package io.jobfit.dag.engine;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.StageForecast;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A family with its model and its engine's rules, as the search and the advisor see it. For one
 * thread.
 */
public final class DagJob implements FittedJob<Overrides> {
  /** Advice is meant for inputs from this many times smaller to this many times larger. */
  public static final double INPUT_RANGE = 2;

  /** Identical runs differ by about this share, so less counts as no slower. */
  public static final double NO_SLOWER = 0.03;

  /** How the number and shape of the executors are chosen. */
  public enum Fit {
    /** By the settings. */
    AS_SET,
    /** As many slots as it has now, if they fit. */
    SHARE_CLUSTER,
    /** As many as fit, and its tasks can use. */
    FILL_CLUSTER
  }

  /** The job with some values. */
  public record Variant(
      Overrides values, Submission submission, DagSettings settings, DagForecast forecast) {}

  private final DagForecaster forecaster;
  private final @Nullable DagForecaster busiest;
  private final TuningRules rules;
  private final Conditions conditions;
  private final Fit fit;
  private final Variant start;
  private final Map<Overrides, Variant> completed = new HashMap<>();
  private @Nullable List<SearchDimension<Overrides>> searchSpace;

  /** Advice must be a gain for the busiest run too, if that is another. */
  DagJob(
      DagForecaster forecaster,
      @Nullable DagForecaster busiest,
      TuningRules rules,
      Submission start,
      Conditions conditions,
      Fit fit) {
    this.forecaster = forecaster;
    this.busiest = busiest;
    this.rules = rules;
    this.conditions = conditions;
    this.fit = fit;
    this.start = variant(Overrides.NONE, start);
  }

  public Conditions conditions() {
    return conditions;
  }

  public Fit fit() {
    return fit;
  }

  /** As it is set now, under these conditions. */
  public Variant start() {
    return start;
  }

  /** With these values and no others. */
  public Variant exactly(Overrides values) {
    return variant(values, start.submission().with(values));
  }

  private Variant variant(Overrides values, Submission submission) {
    return new Variant(
        values, submission, submission.forModel(), forecaster.forecast(submission, conditions));
  }

  /** With those that they make necessary. */
  Variant with(Overrides chosen) {
    return completed.computeIfAbsent(chosen, values -> exactly(rules.complete(this, values)));
  }

  /** What it gets of pasted advice, or from a tuner: a key that its code sets keeps its value. */
  private Optional<Variant> outsideTheCode(Variant changed) {
    Overrides rest =
        changed
            .values()
            .without(key -> forecaster.baseline().setBy(key) == Recommendation.SetBy.CODE);
    return rest.equals(changed.values()) ? Optional.empty() : Optional.of(exactly(rest));
  }

  @Override
  public List<SubmittedRun> baselines() {
    return List.of(forecaster.baseline());
  }

  @Override
  public Overrides unchanged() {
    return Overrides.NONE;
  }

  @Override
  public Overrides valuesOf(List<Recommendation.Change> changes) {
    return Overrides.of(changes);
  }

  @Override
  public Optional<String> whyLeaveAlone() {
    return Optional.empty();
  }

  @Override
  public List<SearchDimension<Overrides>> searchSpace(Set<Permission> allowed) {
    if (searchSpace == null) {
      searchSpace = rules.searchSpace(this);
    }
    return searchSpace;
  }

  @Override
  public Optional<FittedJob<Overrides>> adaptiveAlternative(Overrides values) {
    return Optional.empty();
  }

  @Override
  public boolean permits(Overrides values, Set<Permission> allowed) {
    Variant changed = with(values);
    return !locksAny(changed.values())
        && Stream.concat(Stream.of(changed), outsideTheCode(changed).stream())
            .allMatch(one -> whyNot(one, allowed).isEmpty());
  }

  boolean locksAny(Overrides values) {
    return values.byKey().keySet().stream().anyMatch(rules::locks);
  }

  /** The first reason not to give it exactly these values. */
  Optional<String> whyNot(Variant changed, Set<Permission> allowed) {
    return rules
        .objection(this, changed.submission())
        .or(() -> rules.breach(this, changed))
        .or(
            () ->
                rules.needs(this, changed).stream()
                    .filter(need -> !allowed.contains(need))
                    .findFirst()
                    .map(Permission::risk));
  }

  @Override
  public Set<? extends Permission> needs(Overrides values) {
    Variant changed = with(values);
    Set<Permission> needed = new LinkedHashSet<>(rules.needs(this, changed));
    outsideTheCode(changed).ifPresent(rest -> needed.addAll(rules.needs(this, rest)));
    return needed;
  }

  @Override
  public Optional<String> objection(Overrides values) {
    return rules.objection(this, with(values).submission());
  }

  @Override
  public List<String> risks(Overrides values, Set<Permission> allowed) {
    return Stream.concat(
            rules.breach(this, with(values)).stream(),
            needs(values).stream().filter(need -> !allowed.contains(need)).map(Permission::risk))
        .toList();
  }

  /**
   * A gain in time counts the less, the less sure it is. The part outside the code must be no
   * slower by itself.
   */
  @Override
  public Cost cost(Overrides values, boolean allEvidence) {
    Variant changed = with(values);
    DagForecast before = with(Overrides.NONE).forecast();
    DagForecast after = changed.forecast();
    double doubt =
        Math.sqrt(Math.max(0, after.sigma() * after.sigma() - before.sigma() * before.sigma()));
    double doubted =
        after.seconds() + Math.max(0, before.seconds() - after.seconds()) * Math.min(0.5, doubt);
    double cautious = Math.max(doubted, replayed(before, after));
    double slowest = (1 + NO_SLOWER) * before.seconds();
    return new Cost(
        cautious <= slowest ? Math.min(cautious, before.seconds()) : cautious,
        estimate(values).gbSeconds() * cautious / after.seconds(),
        outsideTheCode(changed)
            .filter(rest -> rest.forecast().seconds() > Math.max(slowest, cautious))
            .isEmpty(),
        allEvidence && busiest != null
            ? List.of(
                busiest.forecast(changed.submission(), conditions).seconds() / after.seconds())
            : List.of());
  }

  /**
   * The model may put much of a task's time down to warming up, which fewer executors pay less
   * often. This is the time if it is all work; 0 if no stage gets fewer slots.
   */
  private static double replayed(DagForecast before, DagForecast after) {
    double addedSeconds = 0;
    for (int i = 0; i < before.stages().size(); i++) {
      StageForecast was = before.stages().get(i);
      StageForecast will = after.stages().get(i);
      if (will.slots() < was.slots()) {
        double workMs =
            was.tasks() * was.meanTask().totalMs()
                - Math.max(0, was.tasks() - will.tasks()) * was.meanTask().overheadMs();
        addedSeconds +=
            Math.max(0, workMs / 1000 / will.slots() - (was.endSeconds() - was.startSeconds()));
      }
    }
    return addedSeconds > 0 ? before.seconds() + addedSeconds : 0;
  }

  @Override
  public Recommendation.Estimate estimate(Overrides values) {
    Variant changed = with(values);
    return forecaster.estimate(changed.submission(), changed.forecast());
  }

  @Override
  public List<Recommendation.StageEffect> byStage(Overrides values) {
    double bytes = forecaster.inputBytes() * conditions.inputScale();
    return List.of(
        new Recommendation.StageEffect(
            forecaster.baseline().family(),
            forecaster.baseline().jobId(),
            new Recommendation.Effect(estimate(Overrides.NONE), estimate(values)),
            (long) (bytes / INPUT_RANGE),
            (long) Math.ceil(bytes * INPUT_RANGE)));
  }

  @Override
  public List<Recommendation.Change> explain(Overrides values) {
    Variant changed = with(values);
    return changes(changed.values(), key -> rules.reason(this, changed, key));
  }

  List<Recommendation.Change> changes(Overrides values, UnaryOperator<String> reasons) {
    return values.byKey().entrySet().stream()
        .map(
            one ->
                change(
                    forecaster.baseline(),
                    one.getKey(),
                    start.submission().text(one.getKey()),
                    one.getValue(),
                    reasons.apply(one.getKey())))
        .toList();
  }

  /** Its reason says so if the value must go into the code. */
  public static Recommendation.Change change(
      SubmittedRun run, String key, String current, String value, String reason) {
    Recommendation.SetBy place = run.setBy(key);
    return new Recommendation.Change(
        key,
        current,
        value,
        place == Recommendation.SetBy.CODE
            ? "Change this in the code, which sets it. " + reason
            : reason,
        place);
  }

  /** Takes each step that is safe, whatever its prediction. */
  @Override
  public Proposal<Overrides> byRules(Set<Permission> allowed) {
    Overrides values = Overrides.NONE;
    for (Overrides step : rules.rulesOfThumb(this)) {
      Map<String, String> more = new HashMap<>(values.byKey());
      more.putAll(step.byKey());
      values = permits(new Overrides(more), allowed) ? new Overrides(more) : values;
    }
    return new Proposal<>(this, values, changes(with(values).values(), key -> "A rule of thumb."));
  }

  @Override
  public boolean lowersMemory(Overrides values) {
    Variant changed = with(values);
    return reservedMb(changed) < reservedMb(start);
  }

  private static double reservedMb(Variant run) {
    return (double) run.forecast().peakExecutors() * run.submission().containerMb()
        + run.submission().masterMb();
  }

  @Override
  public double runNoise() {
    return forecaster.noise();
  }

  @Override
  public List<String> notes() {
    return rules.notes();
  }
}
