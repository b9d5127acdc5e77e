package io.jobfit.core.files;

import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Puts the failures of file systems into words. */
public final class FileErrors {
  private FileErrors() {}

  /** Why a file system refused. */
  public static String describe(Exception e) {
    if (e instanceof NoSuchFileException || e instanceof FileNotFoundException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return "cannot be read: " + e.toString().lines().findFirst().orElse("");
  }
}
