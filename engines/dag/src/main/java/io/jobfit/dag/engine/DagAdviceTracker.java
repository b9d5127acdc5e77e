package io.jobfit.dag.engine;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.outcome.Uptake;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells by its settings' values whether a run had its advice. An engine with a tuner adds that. */
public class DagAdviceTracker<R extends SubmittedRun> implements AdviceTracker<R> {

  @Override
  public Uptake uptake(Recommendation advice, R run, List<R> runs) {
    if (!run.hasConf()) {
      return Uptake.NONE;
    }
    Submission its = run.submission();
    boolean stamped = advice.version().equals(run.stamp());
    List<Recommendation.Change> present =
        advice.changes().stream()
            .filter(change -> its.has(change.setting(), change.recommended()))
            .toList();
    if (present.isEmpty()) {
      return Uptake.NONE;
    }
    return present.containsAll(
            stamped && changedByTuner(run) ? outsideTheCode(advice) : advice.changes())
        ? Uptake.WHOLE
        : stamped ? Uptake.PART : Uptake.NONE;
  }

  protected static List<Recommendation.Change> outsideTheCode(Recommendation advice) {
    return advice.changes().stream()
        .filter(change -> change.setBy() != Recommendation.SetBy.CODE)
        .toList();
  }

  @Override
  public boolean changedByTuner(R run) {
    return false;
  }

  @Override
  public boolean startsAsBefore(Recommendation advice, R baseline) {
    Submission now = baseline.submission();
    return advice.changes().stream()
        .allMatch(
            change ->
                change.current().isEmpty()
                    ? now.text(change.setting()).isEmpty()
                    : now.has(change.setting(), change.current()));
  }

  @Override
  public Optional<Double> inputBytes(R run) {
    return run.canBeBaseline() ? Optional.of(run.observed().inputBytes()) : Optional.empty();
  }

  @Override
  public Optional<String> leftToTheUser(Recommendation advice, R run) {
    return changedByTuner(run) && outsideTheCode(advice).size() < advice.changes().size()
        ? Optional.of("The rest of the advice is about keys that its code sets.")
        : Optional.empty();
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
