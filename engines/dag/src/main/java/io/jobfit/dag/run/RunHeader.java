package io.jobfit.dag.run;

import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import java.io.Serializable;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Who ran a {@link DagRun}, when, and how it ended. {@link JobRun} describes the other fields.
 *
 * @param causes why any of its jobs, task attempts or executors failed
 * @param startedMs the zero of its {@link Dag}'s times
 */
public record RunHeader(
    String cluster,
    String jobId,
    String name,
    String user,
    String queue,
    String family,
    Submitter submitter,
    RunStatus status,
    Failure failure,
    Set<Failure> causes,
    @Nullable Long submitMs,
    long startedMs,
    boolean hasConf)
    implements Serializable {
  public RunHeader {
    causes = Collections.unmodifiableSet(new TreeSet<>(causes));
  }

  public RunHeader withCluster(String other) {
    return new RunHeader(
        other, jobId, name, user, queue, family, submitter, status, failure, causes, submitMs,
        startedMs, hasConf);
  }

  public RunHeader with(String otherFamily, Set<Failure> otherCauses) {
    return new RunHeader(
        cluster,
        jobId,
        name,
        user,
        queue,
        otherFamily,
        submitter,
        status,
        failure,
        otherCauses,
        submitMs,
        startedMs,
        hasConf);
  }
}
