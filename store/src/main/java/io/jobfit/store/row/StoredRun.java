package io.jobfit.store.row;

import io.jobfit.contract.UserText;
import io.jobfit.core.run.JobRun;
import java.io.Serializable;

/** A run, and the path of the history file that it came from. */
public record StoredRun(JobRun run, String path) implements Serializable {
  public StoredRun {
    path = UserText.maskPath(path);
  }
}
