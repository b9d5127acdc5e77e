package io.jobfit.core.engine;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.core.run.JobRun;
import java.util.List;
import java.util.Optional;

/** How advice reaches one engine's jobs, and how their runs show it. */
public interface AdviceTracker<R extends JobRun> {
  /** Goes by the values that the run had. The others are those of its family or script. */
  Uptake uptake(Recommendation advice, R run, List<R> runs);

  /**
   * Whether the tuner changed the run, so that its settings are not those that its user submits.
   */
  boolean changedByTuner(R run);

  /** Whether the job still has the values that this advice would replace. */
  boolean startsAsBefore(Recommendation advice, R baseline);

  /** The bytes that a run read, as {@link Recommendation.Stage} limits them. Empty if unknown. */
  Optional<Double> inputBytes(R run);

  /**
   * What the user must still do by hand, if the tuner could give this run only part of the advice.
   */
  Optional<String> leftToTheUser(Recommendation advice, R run);

  /** The advice in the terms that the tuner can check and apply at submission. */
  TunerEntry tunerEntry(Recommendation advice, List<R> runs);
}
