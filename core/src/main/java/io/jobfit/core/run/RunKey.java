package io.jobfit.core.run;

import java.io.Serializable;

/** What identifies a run. */
public record RunKey(String cluster, String jobId) implements Serializable {
  public static RunKey of(JobRun run) {
    return new RunKey(run.cluster(), run.jobId());
  }
}
