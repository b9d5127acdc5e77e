package io.jobfit.mapreduce.history;

import java.io.IOException;

/** A file is not what its format says. The message is fit to show: it never quotes the file. */
public final class DamageException extends IOException {
  private static final long serialVersionUID = 1L;

  public DamageException(String reason) {
    super(reason);
  }
}
