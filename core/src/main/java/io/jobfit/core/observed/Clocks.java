package io.jobfit.core.observed;

import io.jobfit.core.run.Attempt;
import io.jobfit.core.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** On Hadoop 1 each node times its own tasks, by a clock that may be minutes off. */
final class Clocks {
  private static final long TOLERANCE_MS = 5000;

  private Clocks() {}

  /**
   * The run itself, unless a host's tasks lie outside the job's life. Then every host that ran maps
   * is taken to have started at the launch, since even those inside may be off.
   */
  static Run aligned(Run run) {
    Map<String, LongSummaryStatistics> spans = new HashMap<>();
    for (Attempt attempt : run.attempts()) {
      if (attempt.timed() && attempt.outcome() == Attempt.Outcome.SUCCEEDED) {
        LongSummaryStatistics span =
            spans.computeIfAbsent(attempt.host(), host -> new LongSummaryStatistics());
        span.accept(attempt.startMs());
        span.accept(attempt.finishMs());
      }
    }
    long launch = run.startMs();
    long finish = Objects.requireNonNullElse(run.finishMs(), launch);
    // A restarted application master recovers tasks from before its own launch, but on one clock.
    if (run.generation() == Run.Generation.YARN
        && spans.values().stream().allMatch(span -> span.getMax() <= finish + TOLERANCE_MS)) {
      return run;
    }
    if (spans.values().stream()
        .allMatch(
            span ->
                span.getMin() >= launch - TOLERANCE_MS && span.getMax() <= finish + TOLERANCE_MS)) {
      return run;
    }
    Map<String, Long> shifts = new HashMap<>();
    Set<String> mapHosts =
        Tasks.of(run, Attempt.Kind.MAP).all().stream()
            .map(Attempt::host)
            .collect(Collectors.toSet());
    spans.forEach(
        (host, span) ->
            shifts.put(
                host,
                mapHosts.contains(host)
                    ? launch - span.getMin()
                    : Math.min(0, finish - span.getMax()) + Math.max(0, launch - span.getMin())));
    List<Attempt> moved =
        run.attempts().stream()
            .map(attempt -> shifted(attempt, shifts.getOrDefault(attempt.host(), 0L)))
            .toList();
    return run.withAttempts(moved);
  }

  private static Attempt shifted(Attempt attempt, long ms) {
    return new Attempt(
        attempt.kind(),
        attempt.task(),
        attempt.number(),
        attempt.outcome(),
        attempt.failure(),
        attempt.host(),
        shifted(attempt.startMs(), ms),
        shifted(attempt.mapFinishMs(), ms),
        shifted(attempt.shuffleFinishMs(), ms),
        shifted(attempt.sortFinishMs(), ms),
        shifted(attempt.finishMs(), ms),
        attempt.counters(),
        attempt.trace());
  }

  private static long shifted(long time, long ms) {
    return time > 0 ? time + ms : time;
  }
}
