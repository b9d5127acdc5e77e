package io.jobfit.mapreduce.starfish;

import io.jobfit.contract.Hashes;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the logical input that a map's file belongs to, and names it by a hash. */
public final class InputPaths {
  private static final Pattern FILE_SYSTEM = Pattern.compile("^[A-Za-z][\\w+.-]*:(//[^/]*)?");

  private record Declared(String hash, int length, Pattern files) {}

  private final List<Declared> declared;

  /** Takes the inputs as the job's configuration lists them, which may be none. */
  public InputPaths(List<String> inputs) {
    this.declared =
        inputs.stream()
            .map(InputPaths::declared)
            .sorted(Comparator.comparingInt(Declared::length).reversed())
            .toList();
  }

  /**
   * A file under no declared path goes by its folder. A last part with a digit or dot is a file.
   */
  public String inputOf(String path) {
    if (path.isEmpty()) {
      return "";
    }
    String local = local(path);
    for (Declared input : declared) {
      if (input.files().matcher(local).find()) {
        return input.hash();
      }
    }
    return Hashes.of(path.replaceFirst("/[^/\\d.]*+[\\d.][^/]*+$", ""));
  }

  /** MultipleInputs writes a class after each path. A relative path may lie in any home folder. */
  private static Declared declared(String input) {
    String path = local(input.split(";", -1)[0]).replace("\\,", ",").replaceFirst("/+$", "");
    StringBuilder regex = new StringBuilder(path.startsWith("/") ? "^" : "(?:^|/)");
    for (int at = 0; at < path.length(); at++) {
      char c = path.charAt(at);
      int end = c == '{' ? path.indexOf('}', at) : c == '[' ? path.indexOf(']', at) : -1;
      if (end > 0 || c == '*') {
        regex.append("[^/]*");
        at = Math.max(at, end);
      } else {
        regex.append(c == '?' ? "[^/]" : Pattern.quote(String.valueOf(c)));
      }
    }
    return new Declared(Hashes.of(input), path.length(), Pattern.compile(regex + "(?:[/:]|$)"));
  }

  private static String local(String path) {
    return FILE_SYSTEM.matcher(path).replaceFirst("");
  }
}
