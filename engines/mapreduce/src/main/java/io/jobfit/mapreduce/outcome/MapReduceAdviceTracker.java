package io.jobfit.mapreduce.outcome;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.run.JobConf;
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
    JobConf conf = run.conf();
    if (conf == null) {
      return Uptake.NONE;
    }
    boolean stamped = AdviceStamps.with(advice.version(), run);
    Changes wanted = Changes.of(advice.changes());
    Settings had = run.settings();
    List<Setting> present =
        wanted.settings().stream()
            .filter(
                setting ->
                    (setting == Setting.REDUCES && run.isScriptStage())
                        ? hadReducers(wanted, run, runs, stamped)
                        : had.get(setting) == wanted.get(setting))
            .toList();
    List<Setting> due =
        stamped && AdviceStamps.byTheTuner(run) ? TunerEntries.settable(advice) : wanted.settings();
    if (present.isEmpty()) {
      return Uptake.NONE;
    }
    return present.containsAll(due) ? Uptake.WHOLE : stamped ? Uptake.PART : Uptake.NONE;
  }

  /** Hive saves only the count that came of a {@code SET}, and keeps its own in some stages. */
  private static boolean hadReducers(Changes wanted, Run run, List<Run> runs, boolean stamped) {
    double count = wanted.get(Setting.REDUCES);

    List<Run> stages =
        runs.stream().filter(other -> other.execution().equals(run.execution())).toList();
    if (stages.stream().anyMatch(stage -> stage.reduces() == count)) {
      return true;
    }
    if (!stages.stream().allMatch(Observation::possible)) {
      // It ended before its stages could show it.
      return stamped || wanted.settings().size() > 1;
    }
    return count < 0
        && stages.stream()
            .flatMap(stage -> Observation.of(stage).stream())
            .noneMatch(stage -> ReducerPlan.of(stage, stages).cause() == ReducerPlan.Cause.FORCED);
  }

  @Override
  public boolean changedByTuner(Run run) {
    return AdviceStamps.byTheTuner(run);
  }

  @Override
  public boolean startsAsBefore(Recommendation advice, Run baseline) {
    Settings now =
        Observation.of(baseline).map(Observation::settings).orElseGet(baseline::settings);
    return advice.changes().stream()
        .filter(change -> !change.current().isEmpty())
        .allMatch(
            change -> {
              Setting setting = Setting.setBy(change.setting()).get(0);
              boolean planned = setting == Setting.REDUCES && baseline.isScriptStage();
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
