package io.jobfit.core.files;

import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the failures of file systems into words. */
public final class FileErrors {
  /** The inode comes with its owner, group and mode. */
  private static final Pattern DENIED_BY_HDFS =
      Pattern.compile("Permission denied: user=([^,]+), access=\\w+, inode=(.*)");

  private FileErrors() {}

  /** Why a file system refused. */
  public static String describe(Exception e) {
    if (e instanceof NoSuchFileException || e instanceof FileNotFoundException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (String.valueOf(e.getMessage()).contains("NoSuchBucket")) {
      return "no such bucket";
    }
    Matcher denied = DENIED_BY_HDFS.matcher(String.valueOf(e.getMessage()));
    if (denied.find()) {
      return "permission denied to the user %s at %s".formatted(denied.group(1), denied.group(2));
    }
    return "cannot be read: " + e.toString().lines().findFirst().orElse("");
  }
}
