package io.jobfit.core.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column that a table's reader knows.
 *
 * @param names its own, and then those that it may also go by
 * @param lookalikes a pattern of headers that mean something like it, but cannot be read as it
 */
public record CsvColumn(List<String> names, boolean numeric, boolean required, String lookalikes) {
  private static final Pattern UNIT =
      Pattern.compile("(_in)?_([kmgt]i?b|(giga|mega)?bytes|[gm]b(it)?(ps|_s)?|size)$");

  public static CsvColumn text(String... names) {
    return new CsvColumn(List.of(names), false, true, "");
  }

  public static CsvColumn number(String... names) {
    return new CsvColumn(List.of(names), true, true, "");
  }

  public CsvColumn optional() {
    return new CsvColumn(names, numeric, false, lookalikes);
  }

  public CsvColumn resembling(String pattern) {
    return new CsvColumn(names, numeric, required, pattern);
  }

  String name() {
    return names.get(0);
  }

  /** Whether a header is this column mistyped, in another unit, or by another word. */
  boolean resembles(String header) {
    String words = header.replaceAll("[^\\p{L}\\p{N}]+", "_").replaceAll("^_|_$", "");
    return !words.isEmpty()
        && (words.matches(lookalikes)
            || names.stream()
                .flatMap(name -> Stream.of(name, stem(name)))
                .anyMatch(name -> Spelling.isTypo(words, name) || stem(words).equals(name)));
  }

  private static String stem(String name) {
    return UNIT.matcher(name).replaceFirst("").replaceFirst("^is_", "");
  }
}
