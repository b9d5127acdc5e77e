package io.jobfit.tez.advice;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.FailureFix;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Doubles the container of a query that dies for memory. */
public final class LargerContainer {
  private LargerContainer() {}

  /**
   * Empty unless its latest run without advice died so. Runs that have died since, with more, raise
   * the amount.
   */
  public static Optional<FailureFix> after(List<TezRun> runs, Policy policy, ClusterSpec cluster) {
    List<TezRun> died =
        Baselines.newestFirst(runs).stream()
            .takeWhile(run -> run.status() != RunStatus.SUCCEEDED)
            .filter(run -> run.failed() && run.failure() == Failure.MEMORY && run.hasConf())
            // Not its master's memory.
            .filter(run -> run.causes().contains(Failure.MEMORY))
            .toList();
    return died.stream()
        .filter(run -> run.stamp() == null)
        .findFirst()
        .flatMap(failed -> doubled(failed, died.get(0), policy, cluster));
  }

  private static Optional<FailureFix> doubled(
      TezRun failed, TezRun latest, Policy policy, ClusterSpec cluster) {
    TezSettings had = latest.submission();
    int mb =
        Math.min(
            had.granted(2.0 * had.containerMb()),
            Math.min(
                had.largestMb(),
                Objects.requireNonNullElse(cluster.memoryMb(), Integer.MAX_VALUE)));
    Overrides values = failed.submission().sizedTo(mb);
    if (failed.submission().with(values).heapMb() <= had.heapMb()
        || !failed.submission().canResize()
        || !new TezRules(failed, List.of(failed), policy)
            .needs(failed.submission(), values, false).stream()
                .allMatch(need -> policy.allows(need, failed))
        || values.byKey().keySet().stream()
            .anyMatch(key -> policy.locks(TezSetting.withKey(key).orElseThrow(), failed))) {
      return Optional.empty();
    }
    String reason =
        "%s ran out of memory in containers of %d MB.".formatted(latest.jobId(), had.containerMb());
    return Optional.of(
        new FailureFix(
            failed,
            values.byKey().entrySet().stream()
                .map(
                    one ->
                        DagJob.change(
                            failed,
                            one.getKey(),
                            failed.submission().text(one.getKey()),
                            one.getValue(),
                            reason))
                .toList(),
            "It fails for lack of memory, and should finish in larger containers. They grow again"
                + " if it still fails."));
  }
}
