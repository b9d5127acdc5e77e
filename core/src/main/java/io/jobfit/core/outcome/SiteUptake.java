package io.jobfit.core.outcome;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.sitewide.Inheritance;
import io.jobfit.core.sitewide.SiteAdvice;
import java.util.List;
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
  static Optional<Recommendation> of(List<Run> runs, List<SiteAdvice> advised, Advisor advisor) {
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
                        .anyMatch(
                            advice -> inheritsContainer(run, advice, SiteAdvice.Line::current)))
            .toList();
    if (before.stream().noneMatch(Baselines::usable)) {
      return Optional.empty();
    }
    Run baseline = Baselines.ofScript(before);
    Changes changes = Changes.NONE;
    for (SiteAdvice advice : taken) {
      if (inheritsContainer(baseline, advice, SiteAdvice.Line::current)) {
        for (SiteAdvice.Line line : advice.lines()) {
          Setting setting = setting(line);
          if (value(newest.get(), setting) == number(line, line.recommended())
              && value(baseline, setting) != value(newest.get(), setting)) {
            changes = changes.with(setting, value(newest.get(), setting));
          }
        }
      }
    }
    return changes.settings().isEmpty()
        ? Optional.empty()
        : Optional.of(advisor.inherited(baseline, runs, changes));
  }

  private static boolean inheritsAll(Run run, SiteAdvice advice) {
    return inheritsContainer(run, advice, SiteAdvice.Line::recommended)
        && advice.lines().stream()
            .filter(line -> Inheritance.inherits(Observation.confOf(run), setting(line)))
            .allMatch(line -> value(run, setting(line)) == number(line, line.recommended()));
  }

  private static boolean inheritsContainer(
      Run run, SiteAdvice advice, Function<SiteAdvice.Line, String> text) {
    Setting container = advice.side().container();
    return run.conf() != null
        && Inheritance.inherits(Observation.confOf(run), container)
        && advice.lines().stream()
            .anyMatch(
                line ->
                    setting(line) == container
                        && value(run, container) == number(line, text.apply(line)));
  }

  private static Setting setting(SiteAdvice.Line line) {
    return Setting.setBy(line.setting()).get(0);
  }

  private static double number(SiteAdvice.Line line, String text) {
    return text.isEmpty()
        ? -1
        : Changes.NONE.withTyped(setting(line), line.setting(), text).get(setting(line));
  }

  private static double value(Run run, Setting setting) {
    return Settings.of(Observation.confOf(run), run.generation()).get(setting);
  }
}
