package io.jobfit.spark.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The functions that Spark itself writes into a plan. From Spark 3, a registered UDF looks like one
 * of them.
 */
final class BuiltInFunctions {
  private static final Pattern PHASE = Pattern.compile("^(?:partial_|merge_|finalmerge_)");
  private static final Set<String> NAMES = names();

  private BuiltInFunctions() {}

  private static Set<String> names() {
    try (InputStream text =
        Objects.requireNonNull(BuiltInFunctions.class.getResourceAsStream("functions.txt"))) {
      return Set.of(new String(text.readAllBytes(), UTF_8).strip().split("\\s+", -1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Operators and types begin with a capital. */
  static boolean isForeign(String called) {
    String name = called.toLowerCase(Locale.ROOT);
    return Character.isLowerCase(called.charAt(0))
        && !NAMES.contains(name)
        && !NAMES.contains(PHASE.matcher(name).replaceFirst(""));
  }
}
