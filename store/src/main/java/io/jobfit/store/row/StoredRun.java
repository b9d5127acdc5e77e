package io.jobfit.store.row;

import io.jobfit.contract.UserText;
import io.jobfit.core.run.Run;
import java.io.Serializable;

/** A run, and the path of the history file that it came from. */
public record StoredRun(Run run, String path) implements Serializable {
  public StoredRun {
    path = UserText.maskPath(path);
  }

  public RunHead head() {
    return new RunHead(
        run.cluster(),
        run.jobId(),
        run.family(),
        run.subject(),
        run.name(),
        run.status(),
        run.purpose(),
        run.startMs(),
        run.attempts().size(),
        run.conf() != null,
        path);
  }
}
