package io.jobfit.core.outcome;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.observed.Reducers;
import io.jobfit.core.run.JobConf;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** How much of one version of advice a run had. Its values decide, and not its stamp. */
enum Uptake {
  NONE,
  /** It carries the stamp and some of the values. It can show harm, but no saving. */
  PART,
  /** All of the values, or all that the tuner may set. */
  WHOLE;

  /** The runs that each version answers for, oldest first. No run counts for two. */
  static Map<String, List<Run>> attribute(List<Recommendation> versions, List<Run> runs) {
    Map<String, Long> since = new HashMap<>();
    versions.forEach(advice -> since.put(advice.version(), since(advice, runs)));
    Map<String, List<Run>> byVersion = new HashMap<>();
    for (Run run : runs.stream().sorted(Run.OLDEST_FIRST).toList()) {
      Predicate<Recommendation> stamped = advice -> Stamped.with(advice.version(), run);
      ToLongFunction<Recommendation> from = advice -> since.getOrDefault(advice.version(), 0L);
      versions.stream()
          .filter(advice -> stamped.test(advice) || run.startMs() > from.applyAsLong(advice))
          .filter(advice -> of(advice, run, runs) != NONE)
          .max(
              Comparator.comparing(stamped::test)
                  .thenComparing((Recommendation advice) -> !advice.isSiteDefault())
                  .thenComparingLong(from)
                  .thenComparingInt(advice -> advice.changes().size())
                  .thenComparing(Recommendation::version))
          .ifPresent(
              advice ->
                  byVersion.computeIfAbsent(advice.version(), any -> new ArrayList<>()).add(run));
    }
    return byVersion;
  }

  /**
   * Only a run after the baseline has followed the advice. A baseline out of sight is older than
   * all successes.
   */
  private static long since(Recommendation advice, List<Run> runs) {
    Set<String> baselines =
        advice.stages().stream().map(Recommendation.Stage::jobId).collect(Collectors.toSet());
    return runs.stream()
        .filter(run -> baselines.contains(run.jobId()))
        .mapToLong(Run::startMs)
        .max()
        .orElseGet(
            () ->
                runs.stream().filter(Observation::possible).mapToLong(Run::startMs).min().orElse(0)
                    - 1);
  }

  static Uptake of(Recommendation advice, Run run, List<Run> runs) {
    JobConf conf = run.conf();
    if (conf == null) {
      return NONE;
    }
    boolean stamped = Stamped.with(advice.version(), run);
    Changes wanted = advice.asChanges();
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
        stamped && Stamped.byTheTuner(run) ? TunerEntries.settable(advice) : wanted.settings();
    if (present.isEmpty()) {
      return NONE;
    }
    return present.containsAll(due) ? WHOLE : stamped ? PART : NONE;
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
            .noneMatch(stage -> Reducers.of(stage, stages).cause() == Reducers.Cause.FORCED);
  }
}
