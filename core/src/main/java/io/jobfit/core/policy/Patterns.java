package io.jobfit.core.policy;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names, in which {@code *} stands for any text. */
public record Patterns(List<String> globs) implements Serializable {
  public static final Patterns NONE = new Patterns(List.of());
  public static final Patterns ALL = new Patterns(List.of("*"));

  public Patterns {
    globs = List.copyOf(globs);
  }

  public boolean match(String name) {
    return globs.stream().anyMatch(glob -> regex(glob).matcher(name).matches());
  }

  private static Pattern regex(String glob) {
    return Pattern.compile(
        Arrays.stream(glob.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
        Pattern.DOTALL);
  }
}
