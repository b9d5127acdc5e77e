package io.jobfit.core;

import java.util.regex.Pattern;

/** Tells the addresses of files from their local paths. */
public final class Locations {
  private static final Pattern WITH_SCHEME = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");

  private Locations() {}

  /** Whether it begins as {@code hdfs:/} does. A colon alone may be part of a file's name. */
  public static boolean hasScheme(String location) {
    return WITH_SCHEME.matcher(location).matches();
  }

  public static boolean liesUnder(String path, String root) {
    return path.equals(root) || path.startsWith(root.endsWith("/") ? root : root + "/");
  }
}
