package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.Feasibility;
import io.jobfit.mapreduce.safety.RiskyChange;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Prediction;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A MapReduce job or script, as the search and the advisor see it.
 *
 * @param mayForce whether the search tries reducer counts that a {@code SET} would force on Hive
 */
public record MapReduceJob(TuningUnit subject, boolean mayForce) implements FittedJob<Changes> {
  public MapReduceJob(TuningUnit subject) {
    this(subject, true);
  }

  @Override
  public List<Run> baselines() {
    return subject.stages().stream().map(StageModel::run).toList();
  }

  @Override
  public Changes unchanged() {
    return Changes.NONE;
  }

  @Override
  public Changes valuesOf(List<Change> changes) {
    return Changes.of(changes);
  }

  @Override
  public Optional<String> whyLeaveAlone() {
    return subject.lead().run().uber()
        ? Optional.of("It runs inside its application master, where task settings do little.")
        : Optional.empty();
  }

  @Override
  public List<SearchDimension<Changes>> searchSpace(Set<Permission> allowed) {
    return SearchSpace.of(subject, allowed, mayForce);
  }

  @Override
  public Optional<FittedJob<Changes>> adaptiveAlternative(Changes values) {
    return subject.isScript() && values.get(Setting.REDUCES) > 0
        ? Optional.of(new MapReduceJob(subject, false))
        : Optional.empty();
  }

  @Override
  public boolean permits(Changes values, Set<Permission> allowed) {
    return subject.permits(values, allowed);
  }

  @Override
  public Set<RiskyChange> needs(Changes values) {
    Set<RiskyChange> needed = EnumSet.noneOf(RiskyChange.class);
    subject
        .stages()
        .forEach(
            stage ->
                needed.addAll(
                    stage.limits().needs(subject.settings(stage, values), subject.inputScale())));
    return needed;
  }

  @Override
  public Optional<String> objection(Changes values) {
    return subject.stages().stream()
        .flatMap(
            stage ->
                Feasibility.newObjection(stage.job(), subject.question().with(values)).stream())
        .findFirst();
  }

  @Override
  public List<String> risks(Changes values, Set<Permission> allowed) {
    Set<String> risks = new LinkedHashSet<>();
    double scale = subject.inputScale();
    for (StageModel stage : subject.stages()) {
      Settings settings = subject.settings(stage, values);
      stage
          .limits()
          .memoryViolation(settings, scale, subject.cluster())
          .ifPresent(
              risk ->
                  risks.add(risk.why() + (scale > 1 ? " No run has had this much input." : "")));
      stage.limits().needs(settings, scale).stream()
          .filter(need -> !allowed.contains(need))
          .forEach(need -> risks.add(need.risk()));
    }
    return List.copyOf(risks);
  }

  @Override
  public Cost cost(Changes values, boolean allEvidence) {
    double seconds = 0;
    double gbSeconds = 0;
    boolean safe = true;
    for (StageModel stage : subject.stages()) {
      Forecast forecast =
          allEvidence ? stage.job().forecast(subject.question().with(values)) : null;
      Prediction own = forecast == null ? subject.predict(stage, values) : forecast.detail();
      seconds += stage.weight() * (forecast == null ? own.seconds() : forecast.seconds());
      gbSeconds += stage.weight() * (forecast == null ? own.gbSeconds() : forecast.gbSeconds());
      safe &= !stage.limits().couldFillDisk(own, subject.inputScale());
    }
    return new Cost(seconds, gbSeconds, safe);
  }

  @Override
  public Estimate estimate(Changes values) {
    return Effects.estimate(subject, values);
  }

  @Override
  public List<Recommendation.Stage> byStage(Changes values) {
    return Effects.byStage(subject, values);
  }

  @Override
  public List<Change> explain(Changes values) {
    return Reasons.explain(subject, values, Map.of());
  }

  /** With these reasons in place of the job's own. */
  public Proposal<Changes> proposal(Changes values, Map<Setting, String> reasons) {
    return new Proposal<>(this, values, Reasons.explain(subject, values, reasons));
  }

  @Override
  public Proposal<Changes> byRules(Set<Permission> allowed) {
    RulesOfThumb.Result rules = RulesOfThumb.apply(subject, allowed);
    return proposal(rules.changes(), rules.reasons());
  }

  @Override
  public boolean lowersMemory(Changes values) {
    Settings before = subject.settings(subject.lead(), Changes.NONE);
    return Stream.of(TaskType.values())
        .anyMatch(side -> before.with(values).containerMb(side) < before.containerMb(side));
  }

  @Override
  public double runNoise() {
    return subject.lead().job().noise();
  }

  @Override
  public List<String> notes() {
    return subject.stages().stream()
        .flatMap(stage -> stage.limits().notes().stream())
        .distinct()
        .toList();
  }
}
