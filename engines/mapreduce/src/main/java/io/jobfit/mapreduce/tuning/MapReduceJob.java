package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.Feasibility;
import io.jobfit.mapreduce.safety.RiskyChange;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Prediction;
import java.util.ArrayList;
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
public record MapReduceJob(TuningUnit unit, boolean mayForce) implements FittedJob<Changes> {
  public MapReduceJob(TuningUnit unit) {
    this(unit, true);
  }

  @Override
  public List<Run> baselines() {
    return unit.stages().stream().map(StageModel::run).toList();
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
    return unit.longestStage().run().uber()
        ? Optional.of("It runs inside its application master, where task settings do little.")
        : Optional.empty();
  }

  @Override
  public List<SearchDimension<Changes>> searchSpace(Set<Permission> allowed) {
    return SearchSpace.of(unit, allowed, mayForce);
  }

  @Override
  public Optional<FittedJob<Changes>> adaptiveAlternative(Changes values) {
    return unit.isScript() && values.get(Setting.REDUCES) > 0
        ? Optional.of(new MapReduceJob(unit, false))
        : Optional.empty();
  }

  @Override
  public boolean permits(Changes values, Set<Permission> allowed) {
    return unit.permits(values, allowed);
  }

  @Override
  public Set<RiskyChange> needs(Changes values) {
    Set<RiskyChange> needed = EnumSet.noneOf(RiskyChange.class);
    for (StageModel stage : unit.stages()) {
      needed.addAll(stage.limits().needs(unit.settings(stage, values), unit.inputScale()));
    }
    return needed;
  }

  @Override
  public Optional<String> objection(Changes values) {
    return unit.stages().stream()
        .flatMap(
            stage -> Feasibility.newObjection(stage.job(), unit.question().with(values)).stream())
        .findFirst();
  }

  @Override
  public List<String> risks(Changes values, Set<Permission> allowed) {
    Set<String> risks = new LinkedHashSet<>();
    double scale = unit.inputScale();
    for (StageModel stage : unit.stages()) {
      Settings settings = unit.settings(stage, values);
      stage
          .limits()
          .memoryViolation(settings, scale, unit.cluster())
          .ifPresent(
              risk -> risks.add(risk + (scale > 1 ? " No run has had this much input." : "")));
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
    List<Double> otherwise = new ArrayList<>();
    for (StageModel stage : unit.stages()) {
      Forecast forecast = allEvidence ? stage.job().forecast(unit.question().with(values)) : null;
      Prediction own = forecast == null ? unit.predict(stage, values) : forecast.detail();
      seconds += stage.weight() * (forecast == null ? own.seconds() : forecast.seconds());
      gbSeconds += stage.weight() * (forecast == null ? own.gbSeconds() : forecast.gbSeconds());
      for (int i = 0; forecast != null && i < forecast.otherwise().size(); i++) {
        if (i == otherwise.size()) {
          otherwise.add(0.0);
        }
        otherwise.set(
            i,
            otherwise.get(i) + stage.weight() * forecast.seconds() * forecast.otherwise().get(i));
      }
      safe &= !stage.limits().couldFillDisk(own, unit.inputScale());
    }
    double likeliest = seconds;
    otherwise.replaceAll(other -> other / likeliest);
    return new Cost(seconds, gbSeconds, safe, otherwise);
  }

  /** Stages run in turn and have correlated noise, so their intervals add up. */
  @Override
  public Estimate estimate(Changes values) {
    Estimate sum = new Estimate(0, 0, 0, 0);
    for (StageModel stage : unit.stages()) {
      Estimate one = estimate(stage, values);
      sum =
          new Estimate(
              sum.seconds() + stage.weight() * one.seconds(),
              sum.secondsLow() + stage.weight() * one.secondsLow(),
              sum.secondsHigh() + stage.weight() * one.secondsHigh(),
              sum.gbSeconds() + stage.weight() * one.gbSeconds());
    }
    return sum;
  }

  private Estimate estimate(StageModel stage, Changes values) {
    return stage.job().forecast(unit.question().with(values)).estimate();
  }

  @Override
  public List<Recommendation.StageEffect> byStage(Changes values) {
    return unit.stages().stream()
        .map(
            stage -> {
              double bytes = stage.job().observation().inputBytes() * unit.question().inputScale();
              return new Recommendation.StageEffect(
                  stage.run().family(),
                  stage.run().jobId(),
                  new Effect(estimate(stage, Changes.NONE), estimate(stage, values)),
                  (long) (bytes / SafetyLimits.INPUT_RANGE),
                  (long) Math.ceil(bytes * SafetyLimits.INPUT_RANGE));
            })
        .toList();
  }

  @Override
  public List<Change> explain(Changes values) {
    return Reasons.explain(unit, values, Map.of());
  }

  /** With these reasons in place of the job's own. */
  public Proposal<Changes> proposal(Changes values, Map<Setting, String> reasons) {
    return new Proposal<>(this, values, Reasons.explain(unit, values, reasons));
  }

  @Override
  public Proposal<Changes> byRules(Set<Permission> allowed) {
    return RulesOfThumb.apply(this, allowed);
  }

  @Override
  public boolean lowersMemory(Changes values) {
    Settings before = unit.settings(unit.longestStage(), Changes.NONE);
    return Stream.of(TaskType.values())
        .anyMatch(side -> before.with(values).containerMb(side) < before.containerMb(side));
  }

  @Override
  public double runNoise() {
    return unit.longestStage().job().noise();
  }

  @Override
  public List<String> notes() {
    return unit.stages().stream()
        .flatMap(stage -> stage.limits().notes().stream())
        .distinct()
        .toList();
  }
}
