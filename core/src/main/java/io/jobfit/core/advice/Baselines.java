package io.jobfit.core.advice;

import io.jobfit.core.observed.Observation;
import io.jobfit.core.run.Run;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Picks the run whose settings count as the current ones. */
public final class Baselines {
  private Baselines() {}

  /** The latest successful run with a configuration, or failing that the nearest thing to one. */
  public static Run ofFamily(List<Run> runs) {
    List<Run> newest = newestFirst(runs);
    return newest.stream()
        .filter(Baselines::usable)
        .findFirst()
        .or(() -> newest.stream().filter(run -> run.status() == Run.Status.SUCCEEDED).findFirst())
        .orElse(newest.get(0));
  }

  /** The longest stage of the latest execution in which nothing failed, if there is one. */
  public static Run ofScript(List<Run> runs) {
    Set<String> failed = new HashSet<>();
    runs.stream()
        .filter(run -> run.status() != Run.Status.SUCCEEDED)
        .map(run -> run.lineage().execution())
        .filter(Objects::nonNull)
        .forEach(failed::add);
    Run latest =
        newestFirst(runs).stream()
            .filter(run -> !failed.contains(run.lineage().execution()) && usable(run))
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

  static boolean usable(Run run) {
    return run.conf() != null && Observation.possible(run);
  }

  static List<Run> newestFirst(List<Run> runs) {
    return runs.stream().sorted(Run.OLDEST_FIRST.reversed()).toList();
  }
}
