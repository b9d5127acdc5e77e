package io.jobfit.mapreduce.findings;

import io.jobfit.core.findings.FailureCause;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Work that was lost, by cause. Its cost is shared among all the runs looked at. */
final class FailureFindings {
  private final List<Run> runs;
  private final List<Finding> found = new ArrayList<>();

  /** One run's attempts of some kind of loss. */
  private record Loss(Run run, List<Attempt> attempts) {}

  private FailureFindings(List<Run> runs) {
    this.runs = runs;
  }

  /** Given a family's latest runs, oldest first. A job that someone killed is no failure. */
  static List<Finding> of(List<Run> runs) {
    FailureFindings failures = new FailureFindings(runs);
    Set<Failure> causes = EnumSet.noneOf(Failure.class);
    for (Run run : runs) {
      causes.add(known(run.failure()));
      run.attempts().forEach(task -> causes.add(known(task.failure())));
    }
    for (Failure cause : causes) {
      failures.failedRuns(cause);
      failures.lostTasks(cause);
      failures.retries(cause);
    }
    Stream.of(TaskType.values()).forEach(failures::preemption);
    failures.restarts();
    return failures.found;
  }

  private void failedRuns(Failure cause) {
    List<Run> failed =
        runs.stream().filter(run -> run.failed() && known(run.failure()) == cause).toList();
    if (failed.isEmpty()) {
      return;
    }
    FailureCause why = FailureCause.of(cause);
    found.add(
        new Finding(
            FindingType.FAILURES,
            null,
            why.fixType(),
            failed.stream().mapToDouble(run -> Objects.requireNonNullElse(run.seconds(), 0.0)).sum()
                / runs.size(),
            failed.stream().mapToDouble(ContainerMemory::gbSeconds).sum() / runs.size(),
            runs.size() == 1
                ? "Its only run failed %s.".formatted(why.phrase())
                : "%d of its last %d runs failed %s, most recently %s."
                    .formatted(
                        failed.size(),
                        runs.size(),
                        why.phrase(),
                        failed.get(failed.size() - 1).jobId()),
            why.remedy()));
  }

  /** A job may be set to succeed without some of its tasks. */
  private void lostTasks(Failure cause) {
    List<Loss> losses = losses(run -> failedFor(cause).and(gaveNoOutput(run)));
    long tasks =
        losses.stream()
            .mapToLong(
                loss -> loss.attempts().stream().map(FailureFindings::task).distinct().count())
            .sum();
    FailureCause why = FailureCause.of(cause);
    add(
        FindingType.LOST_TASK,
        null,
        losses,
        why.fixType(),
        "%s failed %s and never succeeded, so output is missing although the job succeeded"
            .formatted(Quantity.count(tasks, "task"), why.phrase()),
        why.remedy());
  }

  private void retries(Failure cause) {
    List<Loss> losses =
        losses(run -> failedFor(cause).and(gaveNoOutput(run).negate()).and(wasRetried(run)));
    FailureCause why = FailureCause.of(cause);
    add(
        FindingType.RETRIES,
        null,
        losses,
        why.fixType(),
        "%s failed %s and had to be repeated".formatted(attempts(losses, "attempt"), why.phrase()),
        why.remedy());
  }

  private void preemption(TaskType side) {
    List<Loss> losses =
        losses(run -> task -> task.kind() == side.kind() && task.failure() == Failure.PREEMPTED);
    FailureCause why = FailureCause.of(Failure.PREEMPTED);
    add(
        FindingType.PREEMPTION,
        side,
        losses,
        why.fixType(),
        "preemption ended %s, whose work was lost".formatted(attempts(losses, side.noun())),
        why.remedy()
            + (side == TaskType.MAP
                ? ""
                : " If they were preempted for the job's own maps, start the reducers later."));
  }

  private void restarts() {
    List<Run> restarted = runs.stream().filter(run -> run.restartMs() != null).toList();
    if (restarted.isEmpty()) {
      return;
    }
    double seconds =
        restarted.stream()
            .flatMap(run -> Observation.of(run).stream())
            .mapToDouble(Observation::restartSeconds)
            .sum();
    found.add(
        new Finding(
            FindingType.MASTER_RESTART,
            null,
            Finding.FixType.CLUSTER,
            seconds > 0 ? seconds / runs.size() : null,
            null,
            inItsRuns(
                "%s of the application master cost %s"
                    .formatted(
                        Quantity.count(restarted.size(), "restart"),
                        seconds > 0 ? Quantity.seconds(seconds) : "an unknown time"),
                restarted.get(restarted.size() - 1)),
            "The ResourceManager's log says why: its node may have been lost, or it ran out of"
                + " memory or was preempted."));
  }

  private void add(
      FindingType kind,
      @Nullable TaskType side,
      List<Loss> losses,
      Finding.FixType fixType,
      String what,
      String remedy) {
    if (!losses.isEmpty()) {
      double gbSeconds =
          losses.stream()
              .mapToDouble(loss -> ContainerMemory.gbSeconds(loss.run(), loss.attempts()))
              .sum();
      found.add(
          new Finding(
              kind,
              side == null ? null : side.label(),
              fixType,
              null,
              gbSeconds / runs.size(),
              inItsRuns(what, losses.get(losses.size() - 1).run()),
              remedy));
    }
  }

  private String inItsRuns(String what, Run latest) {
    return "In its %s, %s, most recently in %s."
        .formatted(
            runs.size() == 1 ? "only run" : "last " + runs.size() + " runs", what, latest.jobId());
  }

  private List<Loss> losses(Function<Run, Predicate<Attempt>> lost) {
    return runs.stream()
        .filter(
            run ->
                run.attempts().stream()
                    .anyMatch(task -> task.outcome() != Attempt.AttemptStatus.SUCCEEDED))
        .map(run -> new Loss(run, run.attempts().stream().filter(lost.apply(run)).toList()))
        .filter(loss -> !loss.attempts().isEmpty())
        .toList();
  }

  private static String attempts(List<Loss> losses, String noun) {
    return Quantity.count(losses.stream().mapToLong(loss -> loss.attempts().size()).sum(), noun);
  }

  private static Predicate<Attempt> failedFor(Failure cause) {
    return task ->
        task.outcome() == Attempt.AttemptStatus.FAILED
            && known(task.failure()) == cause
            && cause != Failure.PREEMPTED;
  }

  /**
   * The attempts of a successful job's tasks that never succeeded. A map whose output was fetched
   * before it was lost has done its work.
   */
  private static Predicate<Attempt> gaveNoOutput(Run run) {
    Set<List<Object>> done =
        run.attempts().stream()
            .filter(
                task ->
                    task.outcome() == Attempt.AttemptStatus.SUCCEEDED
                        || task.failure() == Failure.LOST_OUTPUT)
            .map(FailureFindings::task)
            .collect(Collectors.toSet());
    return task ->
        run.status() == RunStatus.SUCCEEDED
            && (task.kind() == Attempt.Kind.MAP || task.kind() == Attempt.Kind.REDUCE)
            && !done.contains(task(task));
  }

  private static Predicate<Attempt> wasRetried(Run run) {
    Map<List<Object>, Integer> last = new HashMap<>();
    run.attempts().forEach(attempt -> last.merge(task(attempt), attempt.number(), Math::max));
    return attempt ->
        run.status() == RunStatus.SUCCEEDED
            || attempt.number() < last.getOrDefault(task(attempt), 0);
  }

  private static List<Object> task(Attempt attempt) {
    return List.of(attempt.kind(), attempt.task());
  }

  private static Failure known(Failure cause) {
    return cause == Failure.NONE ? Failure.OTHER : cause;
  }
}
