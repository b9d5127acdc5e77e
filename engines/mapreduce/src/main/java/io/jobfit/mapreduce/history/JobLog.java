package io.jobfit.mapreduce.history;

import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.JobCounters;
import io.jobfit.mapreduce.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a history says about one job. The name and the workflow still hold query text, so this
 * is never stored or shown: a {@link Run} is made from it.
 */
public record JobLog(
    String jobId,
    String name,
    String user,
    String queue,
    Workflow workflow,
    RunStatus status,
    Failure failure,
    Run.Generation generation,
    boolean uber,
    @Nullable Long submitMs,
    @Nullable Long launchMs,
    @Nullable Long finishMs,
    @Nullable Long restartMs,
    int maps,
    int reduces,
    JobCounters counters,
    List<Attempt> attempts) {

  /** The job's place in a Hive query or Pig script. Each part is empty when not given. */
  public record Workflow(String id, String name, String node, String adjacencies) {}
}
