package io.jobfit.contract;

import java.util.Locale;
import java.util.regex.Pattern;

/** Takes out of names, commands and paths what changes from one run of a job to the next. */
final class Names {
  private static final int SLUG_LENGTH = 40;
  private static final String MONTH =
      "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
          + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
  private static final String TIME =
      "(?:[t _/-]\\d\\d(?:[:_/.-]?\\d\\d){0,2}(?:[.,]\\d{1,9})?(?:z|[+-]\\d\\d:?\\d\\d)?(?!\\d))?";

  /** EMR's steps and clusters, and what mktemp makes. Only their case tells them from words. */
  private static final Pattern CASED_ID =
      Pattern.compile(
          "(?<![A-Za-z0-9])(?:[sj]-[0-9A-Z]{11,21}|tmp\\.[A-Za-z0-9]{10})(?![A-Za-z0-9])");

  /**
   * A temporary file's name, a short git hash, and any word in which letters and digits take turns.
   */
  private static final String RANDOM_WORD =
      "(?<![a-z0-9])(?:tmp(?=[a-z0-9_]{0,7}\\d)[a-z0-9][a-z0-9_]{3,7}|tmp[a-z][a-z0-9_]{7}"
          + "|(?=[a-f]{0,6}\\d)[0-9a-f]{7}|(?=[a-z0-9]{8})[a-z]*+(?:\\d++[a-z]++){3,32}\\d*+)(?![a-z0-9])";

  private static final Pattern HAS_ID = Pattern.compile("\\d{4}|" + RANDOM_WORD);

  /** Numbers of up to three digits stay: "step 1" and "step 2" are different jobs. */
  private static final Pattern DATE_OR_ID =
      Pattern.compile(
          String.join(
              "|",
              "[0-9a-f]{8}(?:[_-][0-9a-f]{4}){3}[_-][0-9a-f]{12}",
              RANDOM_WORD,
              "(?<![a-z])te?mp-?\\d+",
              "(?<!\\d)(?:19|20)\\d\\d[ _-]?(?:w\\d\\d?(?:-[1-7])?|q[1-4])(?![a-z0-9])",
              "(?<![a-z])(?:week|wk)[ _=-]?\\d\\d?(?!\\d)",
              "(?<!\\d)(?:19|20)\\d\\d[/_.-]\\d\\d?(?:[/_.-]\\d\\d?)?(?!\\d)" + TIME,
              "(?<!\\d)(?:19|20)\\d{6}(?!\\d)" + TIME,
              "(?<!\\d)\\d\\d?[/.-]\\d\\d?[/.-](?:19|20)?\\d\\d(?!\\d)" + TIME,
              "(?<![a-z0-9])" + WEEKDAY + "\\d\\d?[ -]?" + MONTH + "(?![a-z])",
              "(?<![a-z])" + WEEKDAY + MONTH + "[ _-]?\\d{1,4}(?!\\d)",
              "\\d\\d?:\\d\\d(?::\\d\\d)?",
              "(?<![a-z0-9])(?=[a-f]{0,63}\\d)[0-9a-f]{8,64}(?![a-z0-9])",
              "(?<=(?:month|day|hour|hr|minute|id)=|#)\\d+",
              "\\d{4,}"));

  private static final Pattern NEIGHBOURS = Pattern.compile("#(?:[ ,_/.:-]{0,2}#){1,16}");
  private static final Pattern NOT_SLUG = Pattern.compile("[^a-z0-9]+");

  private Names() {}

  /** The text in lower case, with {@code #} for each date, time and id. */
  static String withoutDatesAndIds(String text) {
    String lower = CASED_ID.matcher(text.trim()).replaceAll("#").toLowerCase(Locale.ROOT);
    String masked = DATE_OR_ID.matcher(lower).replaceAll("#");
    return NEIGHBOURS.matcher(masked).replaceAll("#");
  }

  /** Whether a word in lower case may change with each run. */
  static boolean hasDateOrId(String word) {
    return word.length() > 4 && HAS_ID.matcher(word).find();
  }

  /** Lower-case letters, digits and inner hyphens only, and never empty. */
  static String slug(String text) {
    String words = NOT_SLUG.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ").trim();
    String cut = words.substring(0, Math.min(words.length(), SLUG_LENGTH)).trim();
    return cut.isEmpty() ? "job" : cut.replace(' ', '-');
  }
}
