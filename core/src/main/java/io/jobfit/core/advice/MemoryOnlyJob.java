package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.StageEffect;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.search.SearchDimension;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A job whose predicted times are not to be acted on. Only its containers may shrink, to what its
 * tasks were seen to use, and it is never taken to get faster by that.
 *
 * @param backtest what its back-test showed, as a clause
 */
public record MemoryOnlyJob<C>(FittedJob<C> job, String backtest) implements FittedJob<C> {
  /** The job itself, unless it failed its check. */
  public static <C> FittedJob<C> ifFailed(FittedJob<C> job, TimeCheck check) {
    String failure = check.failure();
    return failure == null ? job : new MemoryOnlyJob<>(job, failure);
  }

  @Override
  public List<SearchDimension<C>> searchSpace(Set<Permission> allowed) {
    return job.searchSpace(allowed).stream()
        .filter(dimension -> dimension.role() == SearchDimension.Role.MEMORY)
        .toList();
  }

  @Override
  public Optional<FittedJob<C>> adaptiveAlternative(C values) {
    return Optional.empty();
  }

  @Override
  public boolean permits(C values, Set<Permission> allowed) {
    return (Objects.equals(values, unchanged()) || lowersMemory(values))
        && job.permits(values, allowed);
  }

  @Override
  public Cost cost(C values, boolean allEvidence) {
    Cost after = job.cost(values, allEvidence);
    return new Cost(
        Math.max(after.seconds(), job.cost(unchanged(), allEvidence).seconds()),
        after.gbSeconds(),
        after.safe());
  }

  @Override
  public Estimate estimate(C values) {
    return noFaster(job.estimate(unchanged()), job.estimate(values));
  }

  @Override
  public List<StageEffect> byStage(C values) {
    return job.byStage(values).stream().map(MemoryOnlyJob::noFaster).toList();
  }

  private static StageEffect noFaster(StageEffect stage) {
    Effect effect = stage.effect();
    return effect == null
        ? stage
        : new StageEffect(
            stage.family(),
            stage.jobId(),
            new Effect(effect.before(), noFaster(effect.before(), effect.after())),
            stage.minInputBytes(),
            stage.maxInputBytes());
  }

  private static Estimate noFaster(Estimate before, Estimate after) {
    return after.seconds() >= before.seconds()
        ? after
        : new Estimate(
            before.seconds(),
            Math.min(before.secondsLow(), after.secondsLow()),
            Math.max(before.secondsHigh(), after.secondsHigh()),
            after.gbSeconds());
  }

  @Override
  public List<String> notes() {
    String why =
        "No advice rests on its predicted time, since its back-test is poor: %s."
            .formatted(backtest);
    return Stream.concat(Stream.of(why), job.notes().stream()).toList();
  }

  @Override
  public List<? extends JobRun> baselines() {
    return job.baselines();
  }

  @Override
  public C unchanged() {
    return job.unchanged();
  }

  @Override
  public C valuesOf(List<Change> changes) {
    return job.valuesOf(changes);
  }

  @Override
  public Optional<String> whyLeaveAlone() {
    return job.whyLeaveAlone();
  }

  @Override
  public Set<? extends Permission> needs(C values) {
    return job.needs(values);
  }

  @Override
  public Optional<String> objection(C values) {
    return job.objection(values);
  }

  @Override
  public List<String> risks(C values, Set<Permission> allowed) {
    return job.risks(values, allowed);
  }

  @Override
  public List<Change> explain(C values) {
    return job.explain(values);
  }

  @Override
  public Proposal<C> byRules(Set<Permission> allowed) {
    return job.byRules(allowed);
  }

  @Override
  public boolean lowersMemory(C values) {
    return job.lowersMemory(values);
  }

  @Override
  public double runNoise() {
    return job.runNoise();
  }
}
