package io.jobfit.core.files;

import io.jobfit.contract.UserText;
import java.io.Serializable;

/** A file that was set aside, and why. The reason never quotes the file. */
public record Problem(String path, String reason) implements Serializable {
  public Problem {
    path = UserText.maskPath(path);
    reason = UserText.maskPath(reason);
  }

  /** The reason to set aside the lesser of two files for one job. */
  public static String duplicateOf(String jobId, String winnerPath) {
    return "a duplicate: the history of %s in %s is at least as complete"
        .formatted(jobId, winnerPath);
  }

  /** The reason to set aside the second of two profiles of one job. */
  public static String duplicateProfile(String winnerPath) {
    return "a duplicate: the same job's profile is in " + winnerPath;
  }
}
