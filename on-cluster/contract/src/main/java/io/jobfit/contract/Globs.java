package io.jobfit.contract;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How the policy names jobs and queues. */
public final class Globs {
  private Globs() {}

  /** Whether any of the patterns, in which {@code *} stands for any text, is the name. */
  public static boolean match(List<String> globs, String name) {
    return globs.stream().anyMatch(glob -> regex(glob).matcher(name).matches());
  }

  /**
   * A queue goes by its full path, such as {@code root.etl}, or by its last part, and takes the
   * queues below it along. The Capacity scheduler's history may have the last part alone.
   */
  public static boolean matchQueue(List<String> globs, String queue) {
    for (String path = queue; ; path = path.substring(0, path.lastIndexOf('.'))) {
      if (match(globs, path)
          || match(globs, "root." + path)
          || match(globs, path.substring(path.lastIndexOf('.') + 1))) {
        return true;
      }
      if (!path.contains(".")) {
        return path.equals(queue) && globs.stream().anyMatch(glob -> glob.endsWith("." + queue));
      }
    }
  }

  /** One pattern, as a regular expression. */
  public static Pattern regex(String glob) {
    return Pattern.compile(
        Arrays.stream(glob.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
        Pattern.DOTALL);
  }
}
