package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the times of a run right. Nodes time their own tasks, by clocks that may be hours off. */
final class ClockCorrection {
  private static final long TOLERANCE_MS = 5000;

  private ClockCorrection() {}

  /** Without the marks that lie outside their attempt, which came from the node's clock. */
  static Run withoutStrayMarks(Run run) {
    return run.attempts().stream().noneMatch(ClockCorrection::hasStrayMark)
        ? run
        : run.withAttempts(
            run.attempts().stream()
                .map(task -> hasStrayMark(task) ? task.withoutMarks() : task)
                .toList());
  }

  private static boolean hasStrayMark(Attempt task) {
    return isStray(task.mapFinishMs(), task)
        || isStray(task.shuffleFinishMs(), task)
        || isStray(task.sortFinishMs(), task);
  }

  private static boolean isStray(long markMs, Attempt task) {
    return markMs > 0 && (markMs < task.startMs() || markMs > task.finishMs());
  }

  /**
   * The run as it would have been had its application master lived. The attempts that died with the
   * master are in no history. They had started by the time that the last recovered one did, so the
   * new master's work is moved there.
   */
  static Run withoutRestart(Run run) {
    Long restart = run.restartMs();
    Long finish = run.finishMs();
    if (restart == null || finish == null) {
      return run;
    }
    List<Attempt> later =
        run.attempts().stream().filter(task -> task.timed() && task.startMs() >= restart).toList();
    boolean mapsLeft = later.stream().anyMatch(task -> task.kind() == Attempt.Kind.MAP);
    long resumed = later.stream().mapToLong(Attempt::startMs).min().orElse(restart);
    long due =
        run.attempts().stream()
            .filter(task -> task.timed() && task.startMs() < restart)
            .filter(task -> !mapsLeft || task.kind() == Attempt.Kind.MAP)
            .mapToLong(
                task ->
                    later.isEmpty() || (!mapsLeft && task.kind() == Attempt.Kind.MAP)
                        ? task.finishMs()
                        : task.startMs())
            .max()
            .orElse(run.startMs() + resumed - restart);
    long lost = Math.max(0, resumed - Math.max(due, run.startMs()));
    List<Attempt> moved =
        run.attempts().stream()
            .map(task -> task.startMs() >= restart ? task.shifted(-lost) : task)
            .toList();
    long lastTask = moved.stream().mapToLong(Attempt::finishMs).max().orElse(0);
    return run.retimed(
        moved, Math.min(finish, Math.max(Math.max(finish - lost, run.startMs() + 1), lastTask)));
  }

  /**
   * The run itself, unless a host's tasks lie outside the job's life. Then every host that ran maps
   * is taken to have started at the launch, since even those inside may be off.
   */
  static Run aligned(Run run) {
    Map<String, LongSummaryStatistics> spans = new HashMap<>();
    for (Attempt attempt : run.attempts()) {
      if (attempt.timed() && attempt.outcome() == Attempt.AttemptStatus.SUCCEEDED) {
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
            .map(attempt -> attempt.shifted(shifts.getOrDefault(attempt.host(), 0L)))
            .toList();
    return run.withAttempts(moved);
  }
}
