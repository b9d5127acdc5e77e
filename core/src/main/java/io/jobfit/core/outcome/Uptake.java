package io.jobfit.core.outcome;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.run.JobRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** How much of one version of advice a run had. Its values decide, and not its stamp. */
public enum Uptake {
  NONE,
  /** It carries the stamp and some of the values. It can show harm, but no saving. */
  PART,
  /** All of the values, or all that the tuner may set. */
  WHOLE;

  /** The runs attributed to each version, oldest first. No run counts for two. */
  static <R extends JobRun> Map<String, List<R>> attribute(
      List<Recommendation> versions, List<R> runs, AdviceTracker<R> tracker) {
    Map<String, Long> since = new HashMap<>();
    versions.forEach(advice -> since.put(advice.version(), since(advice, runs)));
    Map<String, List<R>> byVersion = new HashMap<>();
    for (R run : runs.stream().sorted(JobRun.OLDEST_FIRST).toList()) {
      Predicate<Recommendation> stamped = advice -> advice.version().equals(run.stamp());
      ToLongFunction<Recommendation> from = advice -> since.getOrDefault(advice.version(), 0L);
      versions.stream()
          .filter(advice -> stamped.test(advice) || run.startMs() > from.applyAsLong(advice))
          .filter(advice -> tracker.uptake(advice, run, runs) != NONE)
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
   * Only a run after the baseline has followed the advice. A baseline that is not loaded is older
   * than all successes.
   */
  private static long since(Recommendation advice, List<? extends JobRun> runs) {
    return runs.stream()
        .filter(run -> advice.startsFrom(run.jobId()))
        .mapToLong(JobRun::startMs)
        .max()
        .orElseGet(
            () ->
                runs.stream()
                        .filter(JobRun::canBeModelled)
                        .mapToLong(JobRun::startMs)
                        .min()
                        .orElse(0)
                    - 1);
  }
}
