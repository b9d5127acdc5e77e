package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Proposal;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteAdvice.SettingChange;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.TuningUnits;
import io.jobfit.mapreduce.whatif.Question;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the advised site defaults that a job has come to inherit, so that they get an outcome too.
 */
final class SiteUptake {
  private SiteUptake() {}

  /**
   * What the job's newest run inherits of them, as advice that starts from its last run before.
   *
   * @param advised every set of site defaults that was ever advised for its cluster
   */
  static Optional<Proposal<?>> of(
      List<Run> runs, List<SiteAdvice> advised, ClusterContext context, Policy policy) {
    Optional<Run> newest = runs.stream().filter(run -> run.conf() != null).max(Run.OLDEST_FIRST);
    if (advised.isEmpty() || newest.isEmpty()) {
      return Optional.empty();
    }
    List<SiteAdvice> taken =
        advised.stream().filter(advice -> inheritsAll(newest.get(), advice)).toList();
    List<Run> before =
        runs.stream()
            .filter(
                run ->
                    taken.stream()
                        .anyMatch(advice -> inheritsContainer(run, advice, SettingChange::current)))
            .toList();
    if (before.stream().noneMatch(Run::canBeBaseline)) {
      return Optional.empty();
    }
    Run baseline = Baselines.ofScript(before);
    Changes changes = Changes.NONE;
    Map<Setting, String> reasons = new EnumMap<>(Setting.class);
    for (SiteAdvice advice : taken) {
      if (inheritsContainer(baseline, advice, SettingChange::current)) {
        for (SettingChange line : advice.lines()) {
          Setting setting = setting(line);
          if (value(newest.get(), setting) == number(line, line.recommended())
              && value(baseline, setting) != value(newest.get(), setting)) {
            changes = changes.with(setting, value(newest.get(), setting));
            reasons.put(setting, "Inherited from the site file.");
          }
        }
      }
    }
    return changes.settings().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new MapReduceJob(TuningUnits.of(baseline, runs, Question.AS_IT_RAN, context, policy))
                .proposal(changes, reasons));
  }

  private static boolean inheritsAll(Run run, SiteAdvice advice) {
    return inheritsContainer(run, advice, SettingChange::recommended)
        && advice.lines().stream()
            .filter(line -> Inheritance.inherits(Observation.confOf(run), setting(line)))
            .allMatch(line -> value(run, setting(line)) == number(line, line.recommended()));
  }

  private static boolean inheritsContainer(
      Run run, SiteAdvice advice, Function<SettingChange, String> text) {
    Setting container = TaskType.labelled(advice.side()).container();
    return run.conf() != null
        && Inheritance.inherits(Observation.confOf(run), container)
        && advice.lines().stream()
            .anyMatch(
                line ->
                    setting(line) == container
                        && value(run, container) == number(line, text.apply(line)));
  }

  private static Setting setting(SettingChange line) {
    return Setting.setBy(line.setting()).get(0);
  }

  private static double number(SettingChange line, String text) {
    return text.isEmpty()
        ? -1
        : Changes.NONE.withTyped(setting(line), line.setting(), text).get(setting(line));
  }

  private static double value(Run run, Setting setting) {
    return run.settings().get(setting);
  }
}
