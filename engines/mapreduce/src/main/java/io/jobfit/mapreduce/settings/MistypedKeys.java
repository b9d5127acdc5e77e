package io.jobfit.mapreduce.settings;

import io.jobfit.core.BadInputException;
import io.jobfit.core.text.Spelling;
import io.jobfit.mapreduce.run.KeptKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Tells a near miss of a modelled key from the many real keys that are not modelled. */
public final class MistypedKeys {
  private static final Map<String, String> BY_PLAIN_FORM = new LinkedHashMap<>();

  static {
    Setting.likelyKeys().forEach(key -> BY_PLAIN_FORM.putIfAbsent(plain(key), key));
  }

  private MistypedKeys() {}

  /**
   * Refuses the first near miss among keys that a user gave.
   *
   * @param where the file or option that has them
   */
  public static void refuse(String where, Collection<String> keys) {
    for (String key : keys.stream().sorted().toList()) {
      String meant = meantBy(key).orElse(null);
      if (meant != null) {
        throw new BadInputException(
            "%s: unknown setting \"%s\". Did you mean %s?".formatted(where, key, meant));
      }
    }
  }

  private static Optional<String> meantBy(String key) {
    if (KeptKeys.contains(key)) {
      return Optional.empty();
    }
    String typed = plain(key);
    return Spelling.nearest(typed, BY_PLAIN_FORM.keySet())
        .or(
            () ->
                BY_PLAIN_FORM.keySet().stream()
                    .filter(known -> lacksOneWord(typed, known))
                    .findFirst())
        .map(BY_PLAIN_FORM::get)
        .or(() -> Spelling.nearest(key, Setting.likelyKeys()));
  }

  /** Whatever its case, its separators, and which generation's prefix it has. */
  private static String plain(String key) {
    return key.toLowerCase(Locale.ROOT)
        .replaceAll("[-_ ]", ".")
        .replaceFirst("^mapred\\.", "mapreduce.");
  }

  private static boolean lacksOneWord(String typed, String known) {
    List<String> words = List.of(known.split("\\.", -1));
    for (int i = 1; i < words.size(); i++) {
      List<String> rest = new ArrayList<>(words);
      rest.remove(i);
      if (String.join(".", rest).equals(typed)) {
        return true;
      }
    }
    return false;
  }
}
