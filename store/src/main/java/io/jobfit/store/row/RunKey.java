package io.jobfit.store.row;

import io.jobfit.core.run.Run;
import java.io.Serializable;

/** What identifies a run. */
public record RunKey(String cluster, String jobId) implements Serializable {
  public static RunKey of(Run run) {
    return new RunKey(run.cluster(), run.jobId());
  }
}
