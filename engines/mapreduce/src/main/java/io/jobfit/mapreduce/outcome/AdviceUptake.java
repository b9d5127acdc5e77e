package io.jobfit.mapreduce.outcome;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.List;

/** Reads from a run's values how much of some advice it had. */
final class AdviceUptake {
  private AdviceUptake() {}

  static Uptake of(Recommendation advice, Run run, List<Run> runs) {
    JobConf conf = run.conf();
    if (conf == null) {
      return Uptake.NONE;
    }
    boolean stamped = AdviceStamps.with(advice.version(), run);
    Changes wanted = Changes.of(advice.changes());
    Settings had = Settings.of(conf, run.generation());
    List<Setting> present =
        wanted.settings().stream()
            .filter(
                setting ->
                    (setting == Setting.REDUCES && run.lineage().script() != null)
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
}
