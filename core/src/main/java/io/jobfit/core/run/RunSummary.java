package io.jobfit.core.run;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is computed once for each run, at ingest: enough to group, choose and publish runs without
 * loading their tasks. {@link JobRun} describes the fields that it shares.
 *
 * @param stage its name within its script; null for other jobs
 * @param attempts how many task attempts the run holds
 * @param gbSeconds the memory of all its containers, its master's too, times their time; null if
 *     that is not known
 * @param counts the engine's own totals, by the name of their column in {@code runs}
 * @param path the log that it came from
 */
public record RunSummary(
    String executionEngine,
    Submitter submitter,
    String cluster,
    String jobId,
    String family,
    String unitKey,
    String execution,
    @Nullable String stage,
    String name,
    String user,
    String queue,
    RunStatus status,
    Failure failure,
    RunPurpose purpose,
    @Nullable Long submitMs,
    @Nullable Long launchMs,
    @Nullable Long finishMs,
    boolean hasConf,
    @Nullable String stamp,
    int attempts,
    @Nullable Double gbSeconds,
    @Nullable Double taskGbSeconds,
    double vcoreSeconds,
    Map<String, Long> counts,
    String path)
    implements Serializable {
  public static final Comparator<RunSummary> OLDEST_FIRST =
      Comparator.comparingLong(RunSummary::startMs).thenComparing(RunSummary::jobId);

  public RunSummary {
    counts = Collections.unmodifiableSortedMap(new TreeMap<>(counts));
  }

  public static RunSummary of(
      JobRun run,
      @Nullable String stage,
      int attempts,
      @Nullable Double gbSeconds,
      Map<String, Long> counts,
      String path) {
    return new RunSummary(
        run.executionEngine(),
        run.submitter(),
        run.cluster(),
        run.jobId(),
        run.family(),
        run.unitKey(),
        run.execution(),
        stage,
        run.name(),
        run.user(),
        run.queue(),
        run.status(),
        run.failure(),
        run.purpose(),
        run.submitMs(),
        run.launchMs(),
        run.finishMs(),
        run.hasConf(),
        run.stamp(),
        attempts,
        gbSeconds,
        run.taskGbSeconds(),
        run.vcoreSeconds(),
        counts,
        path);
  }

  /** Without its counters and its file. */
  public RunSummary withoutDetail() {
    return withoutDetailIn(cluster);
  }

  public RunSummary withoutDetailIn(String inCluster) {
    return copy(inCluster, Map.of());
  }

  public RunSummary withoutPath() {
    return copy(cluster, counts);
  }

  private RunSummary copy(String inCluster, Map<String, Long> itsCounts) {
    return new RunSummary(
        executionEngine,
        submitter,
        inCluster,
        jobId,
        family,
        unitKey,
        execution,
        stage,
        name,
        user,
        queue,
        status,
        failure,
        purpose,
        submitMs,
        launchMs,
        finishMs,
        hasConf,
        stamp,
        attempts,
        gbSeconds,
        taskGbSeconds,
        vcoreSeconds,
        itsCounts,
        "");
  }

  /** Of two readings of one run, the one with the higher figure tells its cost better. */
  public int completeness() {
    return (status == RunStatus.INCOMPLETE ? 0 : 2) + (hasConf ? 1 : 0);
  }

  public RunKey key() {
    return new RunKey(cluster, jobId);
  }

  /** Null unless it is a stage of one. */
  public @Nullable String script() {
    return unitKey.equals(family) ? null : unitKey;
  }

  public long startMs() {
    return Objects.requireNonNullElse(launchMs, Objects.requireNonNullElse(submitMs, 0L));
  }

  public @Nullable Double seconds() {
    return launchMs == null || finishMs == null ? null : (finishMs - launchMs) / 1000.0;
  }

  public LocalDate startDay() {
    return JobRun.dayOf(startMs());
  }
}
