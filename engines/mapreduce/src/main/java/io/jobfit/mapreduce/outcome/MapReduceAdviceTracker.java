package io.jobfit.mapreduce.outcome;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Advice reaches a MapReduce job as pasted text, or through the tuner in its client. */
public final class MapReduceAdviceTracker implements AdviceTracker<Run> {
  /** For a job that has only been sampled. With No Match its first run is profiled instead. */
  public static TunerEntry entryForFirstRun(Recommendation advice, Run sample, boolean matched) {
    return matched ? TunerEntries.of(advice, List.of(sample)) : TunerEntries.toProfile(advice);
  }

  @Override
  public Uptake uptake(Recommendation advice, Run run, List<Run> runs) {
    return AdviceUptake.of(advice, run, runs);
  }

  @Override
  public boolean changedByTuner(Run run) {
    return AdviceStamps.byTheTuner(run);
  }

  @Override
  public boolean startsAsBefore(Recommendation advice, Run baseline) {
    Settings now =
        Observation.of(baseline)
            .map(Observation::settings)
            .orElseGet(() -> Settings.of(Observation.confOf(baseline), baseline.generation()));
    return advice.changes().stream()
        .filter(change -> !change.current().isEmpty())
        .allMatch(
            change -> {
              Setting setting = Setting.setBy(change.setting()).get(0);
              boolean planned = setting == Setting.REDUCES && baseline.lineage().script() != null;
              double was =
                  Changes.NONE.withTyped(setting, change.setting(), change.current()).get(setting);
              // Options without a heap of their own leave it to Hadoop or the administrator.
              return planned
                  || was == now.get(setting)
                  || (was < 0 && HeapFlags.isOptions(change.setting()));
            });
  }

  @Override
  public Optional<Double> inputBytes(Run run) {
    return Observation.of(run).map(Observation::inputBytes);
  }

  @Override
  public Optional<String> leftToTheUser(Recommendation advice, Run run) {
    return AdviceStamps.byTheTuner(run)
            && AdviceStamps.replaced(run).size() < advice.changes().size()
        ? Optional.of(
            "The tuner does not change a query's reducers; paste the SET block for the rest.")
        : Optional.empty();
  }

  @Override
  public TunerEntry tunerEntry(Recommendation advice, List<Run> runs) {
    return TunerEntries.of(advice, runs);
  }
}
