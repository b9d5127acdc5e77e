package io.jobfit.dag.findings;

import io.jobfit.core.findings.FailureCause;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.run.Failure;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.run.DagRun;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Work that a family's runs lost, by cause. Its cost is shared among all the runs looked at. */
final class LossFindings {
  private final List<? extends DagRun> runs;
  private final Remedies remedies;

  /** What one run lost. The stage is the first that it struck. */
  private record Loss(
      DagRun run,
      @Nullable Stage stage,
      int count,
      @Nullable Double seconds,
      @Nullable Double gbSeconds) {}

  /** Given oldest first. */
  LossFindings(List<? extends DagRun> runs, Remedies remedies) {
    this.runs = runs;
    this.remedies = remedies;
  }

  List<Finding> all() {
    List<Finding> found = new ArrayList<>();
    for (Failure cause : EnumSet.complementOf(EnumSet.of(Failure.NONE))) {
      boolean preempted = cause == Failure.PREEMPTED;
      finding(FindingType.FAILURES, cause, "run", "failed", run -> failedRun(run, cause))
          .ifPresent(found::add);
      finding(
              preempted ? FindingType.PREEMPTION : FindingType.LOST_EXECUTOR,
              cause,
              "executor",
              "ended",
              run -> lostExecutors(run, cause))
          .ifPresent(found::add);
      finding(FindingType.RETRIES, cause, "task attempt", "failed", run -> retries(run, cause))
          .ifPresent(found::add);
    }
    return found;
  }

  private Optional<Finding> finding(
      FindingType kind, Failure cause, String noun, String verb, Function<DagRun, Loss> lossOf) {
    List<Loss> losses = runs.stream().map(lossOf).filter(loss -> loss.count() > 0).toList();
    if (losses.isEmpty()) {
      return Optional.empty();
    }
    Loss latest = losses.get(losses.size() - 1);
    Stage stage = latest.stage();
    String what =
        Quantity.count(losses.stream().mapToLong(Loss::count).sum(), noun)
            + " "
            + verb
            + " "
            + FailureCause.of(cause).phrase();
    String detail =
        runs.size() > 1
            ? "In its last %d runs, %s, most recently in %s."
                .formatted(runs.size(), what, latest.run().jobId())
            : kind == FindingType.FAILURES
                ? "Its only run failed %s.".formatted(FailureCause.of(cause).phrase())
                : "In its only run, %s.".formatted(what);
    Remedies.Remedy remedy = remedies.of(cause);
    return Optional.of(
        new Finding(
            kind,
            stage == null ? null : Symptom.label(stage),
            remedy.fixType(),
            perRun(losses, Loss::seconds),
            perRun(losses, Loss::gbSeconds),
            detail,
            remedy.text()));
  }

  private @Nullable Double perRun(List<Loss> losses, Function<Loss, @Nullable Double> cost) {
    return losses.stream()
        .flatMap(loss -> Stream.ofNullable(cost.apply(loss)))
        .reduce(Double::sum)
        .map(sum -> sum / runs.size())
        .orElse(null);
  }

  private static Loss failedRun(DagRun run, Failure cause) {
    boolean failed =
        run.failed() && (run.failure() == Failure.NONE ? Failure.OTHER : run.failure()) == cause;
    Stage last =
        run.dag().stages().stream()
            .filter(stage -> stage.status() == Stage.Status.FAILED)
            .reduce((first, second) -> second)
            .orElse(null);
    return new Loss(run, last, failed ? 1 : 0, run.seconds(), run.gbSeconds());
  }

  private static Loss lostExecutors(DagRun run, Failure cause) {
    List<Executor> executors = run.dag().executors();
    Loss tasks =
        ofTasks(
            run,
            task ->
                task.failure() != Failure.NONE
                    && diedWith(task, executors.get(task.executor()))
                    && executors.get(task.executor()).loss() == cause);
    int lost = (int) executors.stream().filter(executor -> executor.loss() == cause).count();
    return new Loss(run, tasks.stage(), lost, null, tasks.gbSeconds());
  }

  /** Those of a run that failed are part of its failure. */
  private static Loss retries(DagRun run, Failure cause) {
    return ofTasks(
        run,
        task ->
            !run.failed()
                && task.failure() == cause
                && !diedWith(task, run.dag().executors().get(task.executor())));
  }

  /** The driver learns of the two within moments of each other. */
  private static boolean diedWith(Task task, Executor executor) {
    return executor.loss() != Failure.NONE && Math.abs(task.finishMs() - executor.endMs()) <= 5000;
  }

  private static Loss ofTasks(DagRun run, Predicate<Task> lost) {
    Stage first = null;
    int count = 0;
    double slotSeconds = 0;
    for (Stage stage : run.dag().stages()) {
      for (Task task : stage.tasks()) {
        if (!task.succeeded() && lost.test(task)) {
          first = first == null ? stage : first;
          count += task.weight();
          slotSeconds += (double) task.weight() * (double) task.metrics().durationMs() / 1000;
        }
      }
    }
    return new Loss(
        run,
        first,
        count,
        null,
        count == 0 ? null : new Occupancy(run.dag()).gbSeconds(slotSeconds));
  }
}
