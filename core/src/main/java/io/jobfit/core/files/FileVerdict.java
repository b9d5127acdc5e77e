package io.jobfit.core.files;

/** What a file turned out to be. */
public enum FileVerdict {
  WHOLE,
  /** It is cut short or corrupt. */
  DAMAGED,
  /** The file system failed to read it. Another try may succeed. */
  UNREADABLE,
  /** The log of another engine than the reader's. */
  FOREIGN,
  /** Anything else. */
  UNRELATED
}
