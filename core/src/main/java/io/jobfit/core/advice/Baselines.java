package io.jobfit.core.advice;

import io.jobfit.core.observed.Observation;
import io.jobfit.core.observed.Tasks;
import io.jobfit.core.run.Attempt;
import io.jobfit.core.run.Counter;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Picks the run whose settings count as the current ones. */
public final class Baselines {
  /** A run is compared with so many of its family's latest. */
  private static final int RECENT = 7;

  /** A run whose input is this many times smaller or larger than their median is not typical. */
  private static final double UNUSUAL = 4;

  private Baselines() {}

  /**
   * The latest typical successful run with a configuration, or failing that the nearest thing to
   * one.
   */
  public static Run ofFamily(List<Run> runs) {
    List<Run> newest = newestFirst(runs);
    Set<String> unusual = unusual(newest);
    return newest.stream()
        .filter(run -> usable(run) && !unusual.contains(run.jobId()))
        .findFirst()
        .or(() -> newest.stream().filter(run -> run.status() == Run.Status.SUCCEEDED).findFirst())
        .orElse(newest.get(0));
  }

  /** The longest stage of the latest typical execution in which nothing failed, if there is one. */
  public static Run ofScript(List<Run> runs) {
    List<Run> newest = newestFirst(runs);
    Set<String> unusual = new HashSet<>();
    newest.stream()
        .collect(Collectors.groupingBy(Run::family))
        .values()
        .forEach(family -> unusual.addAll(unusual(family)));
    Set<String> unfit =
        runs.stream()
            .filter(run -> run.status() != Run.Status.SUCCEEDED || unusual.contains(run.jobId()))
            .map(Run::execution)
            .collect(Collectors.toSet());
    Run latest =
        newest.stream()
            .filter(run -> !unfit.contains(run.execution()) && usable(run))
            .findFirst()
            .orElseGet(() -> ofFamily(runs));
    String execution = latest.lineage().execution();
    return runs.stream()
        .filter(
            run -> execution != null && execution.equals(run.lineage().execution()) && usable(run))
        .max(
            Comparator.comparingDouble((Run run) -> Objects.requireNonNull(run.seconds()))
                .thenComparing(Run::jobId))
        .orElse(latest);
  }

  /**
   * The ids of a family's runs since its last typical one: an empty day, a backfill, or a restart.
   * There are none if the job's settings have changed since, for then only the newest shows them.
   */
  private static Set<String> unusual(List<Run> newestFirst) {
    List<Run> recent = newestFirst.stream().filter(Baselines::usable).limit(RECENT).toList();
    if (recent.size() < 2) {
      return Set.of();
    }
    double[] records =
        recent.stream()
            .mapToDouble(
                run -> Tasks.of(run, Attempt.Kind.MAP).mean(Counter.MAP_INPUT_RECORDS) * run.maps())
            .toArray();
    double[] sorted = Arrays.stream(records).filter(count -> count > 0).sorted().toArray();
    double median = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    Set<String> unusual = new HashSet<>();
    for (int i = 0; i < recent.size() && (i == 0 || setAlike(recent.get(0), recent.get(i))); i++) {
      if (recent.get(i).restartMs() == null
          && records[i] >= median / UNUSUAL
          && records[i] <= median * UNUSUAL) {
        return unusual;
      }
      unusual.add(recent.get(i).jobId());
    }
    return Set.of();
  }

  private static boolean setAlike(Run a, Run b) {
    return chosenSettings(a).setAlike(chosenSettings(b));
  }

  /** Without the counts that follow from the input. */
  private static Settings chosenSettings(Run run) {
    Settings settings =
        Settings.of(Observation.confOf(run), run.generation()).with(Setting.WISHED_MAPS, 0);
    return run.lineage().script() == null ? settings : settings.with(Setting.REDUCES, 0);
  }

  public static boolean usable(Run run) {
    return run.conf() != null && Observation.possible(run);
  }

  static List<Run> newestFirst(List<Run> runs) {
    return runs.stream().sorted(Run.OLDEST_FIRST.reversed()).toList();
  }
}
