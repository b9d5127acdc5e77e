package io.jobfit.ingest.files;

import io.jobfit.contract.UserText;
import java.io.Serializable;

/** A file that was set aside, and why. The reason never quotes the file. */
public record Problem(String path, String reason) implements Serializable {
  public Problem {
    path = UserText.maskPath(path);
    reason = UserText.maskPath(reason);
  }
}
