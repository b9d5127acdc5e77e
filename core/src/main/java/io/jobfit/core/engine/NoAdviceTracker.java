package io.jobfit.core.engine;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.core.run.JobRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For an engine whose jobs get findings and what-ifs, but no advice. */
final class NoAdviceTracker<R extends JobRun> implements AdviceTracker<R> {
  @Override
  public Uptake uptake(Recommendation advice, R run, List<R> runs) {
    return Uptake.NONE;
  }

  @Override
  public boolean changedByTuner(R run) {
    return false;
  }

  @Override
  public boolean startsAsBefore(Recommendation advice, R baseline) {
    return false;
  }

  @Override
  public Optional<Double> inputBytes(R run) {
    return Optional.empty();
  }

  @Override
  public Optional<String> leftToTheUser(Recommendation advice, R run) {
    return Optional.empty();
  }

  @Override
  public TunerEntry tunerEntry(Recommendation advice, List<R> runs) {
    return new TunerEntry(
        advice.cluster(),
        advice.unitKey(),
        TunerEntry.Action.LEAVE,
        advice.version(),
        Map.of(),
        Map.of());
  }
}
