package io.jobfit.tez.reader;

import java.io.IOException;

/** The file is cut short or corrupt. The message never quotes it. */
final class DamagedHistoryException extends IOException {
  private static final long serialVersionUID = 1L;

  DamagedHistoryException(String cause) {
    super(cause);
  }
}
