package io.jobfit.core.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
  private static final int MOST_TYPOS = 2;

  private Spelling() {}

  public static Optional<String> nearest(String typed, Collection<String> known) {
    return known.stream()
        .filter(name -> distance(typed, name) >= 0)
        .min(Comparator.comparingInt(name -> distance(typed, name)));
  }

  /** Stricter with short names, for where other names are allowed: "notes" is not "cores". */
  static boolean isTypo(String typed, String name) {
    int distance = distance(typed, name);
    return distance >= 0 && distance <= name.length() / 3;
  }

  /** A sentence to follow an error: the near miss if there is one, or else all the choices. */
  public static String hint(String typed, Collection<String> known) {
    return nearest(typed, known)
        .map(name -> "Did you mean " + name + "?")
        .orElseGet(() -> "Use one of: " + String.join(", ", known) + ".");
  }

  /** A key as it is known, whatever its case, spaces or dashes. */
  public static String normalized(String key) {
    return key.toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
  }

  /** Negative if they are further apart than typos explain. */
  private static int distance(String a, String b) {
    return new LevenshteinDistance(MOST_TYPOS)
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }
}
