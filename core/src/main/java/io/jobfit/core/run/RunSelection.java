package io.jobfit.core.run;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Chooses which runs of a tuning unit are loaded, so that any unit fits in the memory of a task or
 * a question.
 */
public final class RunSelection {
  static final int SUCCESSES_PER_FAMILY = 200;

  /** Failures show what is unsafe, so no number of successes pushes one out. */
  static final int FAILURES_PER_FAMILY = 1000;

  /** About 100 MB of heap, once for a tuning unit's successes and once for its failures. */
  static final int ATTEMPTS = 300_000;

  private RunSelection() {}

  /** Oldest first. Each family's latest success with a configuration is always among them. */
  public static List<RunSummary> choose(Iterable<RunSummary> unitRuns) {
    List<RunSummary> newestFirst = new ArrayList<>();
    unitRuns.forEach(newestFirst::add);
    newestFirst.sort(RunSummary.OLDEST_FIRST.reversed());
    Map<String, List<RunSummary>> families =
        newestFirst.stream().collect(groupingBy(RunSummary::family));
    int attempts = ATTEMPTS / families.size();

    Set<RunSummary> chosen = new TreeSet<>(RunSummary.OLDEST_FIRST);
    for (List<RunSummary> family : families.values()) {
      List<RunSummary> successes = family.stream().filter(RunSelection::succeeded).toList();
      List<RunSummary> failures = family.stream().filter(run -> !succeeded(run)).toList();
      chosen.addAll(latest(successes, SUCCESSES_PER_FAMILY, attempts));
      chosen.addAll(latest(failures, FAILURES_PER_FAMILY, attempts));
      successes.stream().filter(RunSummary::hasConf).findFirst().ifPresent(chosen::add);
    }
    return List.copyOf(chosen);
  }

  private static boolean succeeded(RunSummary run) {
    return run.status() == RunStatus.SUCCEEDED;
  }

  /** The newest is taken whatever its size. */
  private static List<RunSummary> latest(List<RunSummary> newestFirst, int runs, long attempts) {
    int taken = 0;
    for (long left = attempts; taken < Math.min(runs, newestFirst.size()); taken++) {
      left -= newestFirst.get(taken).attempts();
      if (left < 0 && taken > 0) {
        break;
      }
    }
    return newestFirst.subList(0, taken);
  }
}
