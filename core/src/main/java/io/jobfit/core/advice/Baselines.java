package io.jobfit.core.advice;

import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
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
   * The latest typical successful run with a configuration, or else the latest success, or else the
   * latest run.
   */
  public static <R extends JobRun> R ofFamily(List<R> runs) {
    List<R> newest = newestFirst(runs);
    Set<String> unusual = unusual(newest);
    return newest.stream()
        .filter(run -> run.canBeBaseline() && !unusual.contains(run.jobId()))
        .findFirst()
        .or(() -> newest.stream().filter(run -> run.status() == RunStatus.SUCCEEDED).findFirst())
        .orElse(newest.get(0));
  }

  /** The longest stage of the latest typical execution in which nothing failed, if there is one. */
  public static <R extends JobRun> R ofScript(List<R> runs) {
    List<R> newest = newestFirst(runs);
    Set<String> unusual = new HashSet<>();
    newest.stream()
        .collect(Collectors.groupingBy(JobRun::family))
        .values()
        .forEach(family -> unusual.addAll(unusual(family)));
    Set<String> unfit =
        runs.stream()
            .filter(run -> run.status() != RunStatus.SUCCEEDED || unusual.contains(run.jobId()))
            .map(JobRun::execution)
            .collect(Collectors.toSet());
    R latest =
        newest.stream()
            .filter(run -> !unfit.contains(run.execution()) && run.canBeBaseline())
            .findFirst()
            .orElseGet(() -> ofFamily(runs));
    return runs.stream()
        .filter(run -> latest.execution().equals(run.execution()) && run.canBeBaseline())
        .max(
            Comparator.comparingDouble((R run) -> Objects.requireNonNull(run.seconds()))
                .thenComparing(JobRun::jobId))
        .orElse(latest);
  }

  /**
   * The ids of a family's runs since its last typical one: an empty day, a backfill, or a restart.
   * There are none if the job's settings have changed since, for then only the newest shows them.
   */
  private static <R extends JobRun> Set<String> unusual(List<R> newestFirst) {
    List<R> recent = newestFirst.stream().filter(JobRun::canBeBaseline).limit(RECENT).toList();
    if (recent.size() < 2) {
      return Set.of();
    }
    double[] records = recent.stream().mapToDouble(JobRun::inputRecords).toArray();
    double[] sorted = Arrays.stream(records).filter(count -> count > 0).sorted().toArray();
    double median = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    Set<String> unusual = new HashSet<>();
    for (int i = 0; i < recent.size() && (i == 0 || recent.get(0).isSetLike(recent.get(i))); i++) {
      if (recent.get(i).restartMs() == null
          && records[i] >= median / UNUSUAL
          && records[i] <= median * UNUSUAL) {
        return unusual;
      }
      unusual.add(recent.get(i).jobId());
    }
    return Set.of();
  }

  /** Why advice cannot start from a run. */
  public static String whyNone(JobRun run) {
    if (run.status() == RunStatus.SUCCEEDED) {
      return !run.hasConf()
          ? "No configuration file was found with the history of %s, so its settings are unknown."
              .formatted(run.jobId())
          : "The history of %s has no task times.".formatted(run.jobId());
    }
    String ending =
        switch (run.failure()) {
          case MEMORY -> "ran out of memory";
          case DISK -> "filled a node's disk";
          default -> "has the status " + run.status();
        };
    return "It has no successful run to start from: %s %s.".formatted(run.jobId(), ending);
  }

  public static <R extends JobRun> List<R> newestFirst(List<R> runs) {
    return runs.stream().sorted(JobRun.OLDEST_FIRST.reversed()).toList();
  }
}
