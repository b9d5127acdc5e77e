package io.jobfit.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Hive query without its literals and comments. The text may be cut short anywhere. */
public final class HiveQuery {
  private static final String LITERAL = "?";
  private static final Pattern NUMBER =
      Pattern.compile("\\d+(?:e\\d*)?(?:[lsyd]|bd)?|0x[0-9a-f]+", Pattern.CASE_INSENSITIVE);
  private static final Pattern STAGE_IN_NAME = Pattern.compile("\\((Stage-\\d+)\\)\\s*$");
  private static final Pattern LOOKS_LIKE_SQL =
      Pattern.compile(
          "(?is)\\s*(?:select|insert|create|with|from|merge|update|delete)\\s.*['\"].*");

  private final List<String> tokens = new ArrayList<>();
  private final StringBuilder masked = new StringBuilder();

  public HiveQuery(String text) {
    int at = 0;
    while (at < text.length()) {
      at = scan(text, at);
    }
  }

  /** Words in lower case, single symbols, and {@code ?} for each literal or list of literals. */
  public List<String> tokens() {
    return Collections.unmodifiableList(tokens);
  }

  /** Whether it pipes rows through a program, as {@code TRANSFORM} does. */
  public boolean startsProcesses() {
    return has("using", LITERAL);
  }

  /** Whether each task samples, or draws seeded random numbers. */
  public boolean samples() {
    return has("tablesample") || has("rand", "(", LITERAL);
  }

  /** Whether its words show that it writes partitions that its rows name. */
  public boolean writesDynamicPartitions() {
    for (int i = 0; i + 1 < tokens.size(); i++) {
      if (tokens.get(i).equals("partition")
          && tokens.get(i + 1).equals("(")
          && hasUnboundColumn(i + 1)) {
        return true;
      }
    }
    // Changed rows go back to whichever partitions they are in.
    return has("partitioned", "by")
        || has("partitioned", "on")
        || (!tokens.isEmpty()
            && Arrays.asList("merge", "update", "delete").contains(tokens.get(0)));
  }

  private boolean has(String... words) {
    return Collections.indexOfSubList(tokens, Arrays.asList(words)) >= 0;
  }

  /** Whether a column in the brackets that open here is given no value. */
  private boolean hasUnboundColumn(int open) {
    for (int i = open; i + 2 < tokens.size() && !tokens.get(i).equals(")"); i++) {
      if ((i == open || tokens.get(i).equals(",")) && !tokens.get(i + 2).equals("=")) {
        return true;
      }
    }
    return false;
  }

  /** What stays the same from one execution to the next. Table names may carry dates too. */
  String shape() {
    StringBuilder shape = new StringBuilder();
    for (String token : tokens) {
      shape.append(Names.hasDateOrId(token) ? Names.withoutDatesAndIds(token) : token).append(' ');
    }
    return shape.toString();
  }

  /**
   * A job's name that is safe to keep. Hive names a job with the two ends of its query. The second
   * may begin inside a literal, which nothing in it shows, so it is dropped.
   */
  public static String maskJobName(String name, boolean knownToBeHive) {
    Matcher stage = STAGE_IN_NAME.matcher(name);
    boolean staged = stage.find();
    if (!staged && !knownToBeHive && !LOOKS_LIKE_SQL.matcher(name).matches()) {
      return name;
    }
    String query = staged ? name.substring(0, stage.start()) : name;
    int gap = query.indexOf("...");
    String head = new HiveQuery(gap < 0 ? query : query.substring(0, gap)).masked.toString().trim();
    return head + (gap < 0 ? "" : "...") + (staged ? "(" + stage.group(1) + ")" : "");
  }

  static @Nullable String stageInJobName(String name) {
    Matcher stage = STAGE_IN_NAME.matcher(name);
    return stage.find() ? stage.group(1) : null;
  }

  /** Takes one token, comment or space, and returns where the next begins. */
  private int scan(String text, int at) {
    char c = text.charAt(at);
    if (Character.isWhitespace(c)) {
      return space(at + 1);
    }
    if (text.startsWith("--", at)) {
      return space(after(text, "\n", at));
    }
    if (text.startsWith("/*", at) && !text.startsWith("/*+", at)) {
      return space(after(text, "*/", at + 2));
    }
    if (c == '\'' || c == '"') {
      int end = at + 1;
      while (end < text.length() && text.charAt(end) != c) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      literal();
      return end + 1;
    }
    if (c == '`') {
      int end = after(text, "`", at + 1);
      masked.append(text, at, end);
      tokens.add(text.substring(at, end).replace("`", "").toLowerCase(Locale.ROOT));
      return end;
    }
    int end = at + 1;
    while (inWord(c) && end < text.length() && inWord(text.charAt(end))) {
      end++;
    }
    String token = text.substring(at, end);
    if (Character.isDigit(c) && NUMBER.matcher(token).matches()) {
      literal();
    } else {
      masked.append(token);
      if (c != ';') {
        tokens.add(token.toLowerCase(Locale.ROOT));
      }
    }
    return end;
  }

  /**
   * Signs, fractions and lists fold into one literal, so {@code IN (1, -2.5)} is {@code IN (3)}.
   */
  private void literal() {
    masked.append(LITERAL);
    if (fromEnd(1).equals("-") && fromEnd(2).length() == 1 && "(,=<>".contains(fromEnd(2))) {
      tokens.remove(tokens.size() - 1);
    }
    if ((fromEnd(1).equals(",") || fromEnd(1).equals(".")) && fromEnd(2).equals(LITERAL)) {
      tokens.remove(tokens.size() - 1);
    } else if (!fromEnd(1).equals(LITERAL)) {
      tokens.add(LITERAL);
    }
  }

  private String fromEnd(int distance) {
    return tokens.size() < distance ? "" : tokens.get(tokens.size() - distance);
  }

  private int space(int next) {
    if (masked.length() > 0 && masked.charAt(masked.length() - 1) != ' ') {
      masked.append(' ');
    }
    return next;
  }

  private static int after(String text, String mark, int from) {
    int found = text.indexOf(mark, from);
    return found < 0 ? text.length() : found + mark.length();
  }

  private static boolean inWord(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }
}
