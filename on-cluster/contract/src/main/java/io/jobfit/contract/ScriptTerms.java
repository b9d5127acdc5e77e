package io.jobfit.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The words of a Hive query or Pig script, as short hashes: its operators, tables and columns, and
 * none of its constants. Scripts that share many of them do similar work.
 */
public final class ScriptTerms {
  /** What they go by among the parts of a run's lineage. */
  public static final String NAME = "terms";

  private static final int MOST_TERMS = 128;
  private static final int DIGITS = 4;

  /** Literals, comments and settings are matched only so that nothing inside them is. */
  private static final Pattern PIG_WORD =
      Pattern.compile(
          "'[^'\\\\]*+(?:\\\\.[^'\\\\]*+)*+'|--[^\\n"
              + "]*+|/\\*.*?\\*/|\\bset\\s[^;]*+|\\b([a-z_]\\w*+)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private ScriptTerms() {}

  /** Those of a job's script. Empty if it has none, or its text is not in sight. */
  public static String of(FamilyKey key, JobFacts facts) {
    HiveQuery query = key.query();
    if (query != null) {
      return sketch(query.tokens());
    }
    return key.engine() == FamilyKey.Engine.PIG
        ? ofPig(PigScript.decode(facts.first("pig.script")))
        : "";
  }

  /** Those of each statement in a Hive script that reads a table. */
  public static List<String> ofHive(String script) {
    List<String> statements = new ArrayList<>();
    List<String> words = new ArrayList<>();
    List<String> tokens = new ArrayList<>(new HiveQuery(script).tokens());
    tokens.add(";");
    for (String token : tokens) {
      words.add(token);
      if (token.equals(";")) {
        if (words.contains("from")) {
          statements.add(sketch(words));
        }
        words.clear();
      }
    }
    return statements;
  }

  public static String ofPig(String script) {
    List<String> words = new ArrayList<>();
    for (Matcher found = PIG_WORD.matcher(script); found.find(); ) {
      if (found.group(1) != null) {
        words.add(found.group(1).toLowerCase(Locale.ROOT));
      }
    }
    return sketch(words);
  }

  /** The terms that both have, as a share of those that either has. */
  public static double similarity(String a, String b) {
    if (a.isEmpty() || b.isEmpty()) {
      return 0;
    }
    Set<String> either = new HashSet<>(Arrays.asList(a.split(" ", -1)));
    List<String> others = Arrays.asList(b.split(" ", -1));
    int total = either.size() + others.size();
    either.addAll(others);
    return (total - either.size()) / (double) either.size();
  }

  /** A long script keeps its lowest hashes, which is a fair sample of them. */
  private static String sketch(List<String> tokens) {
    return tokens.stream()
        .filter(token -> !token.isEmpty() && Character.isLetter(token.charAt(0)))
        .distinct()
        .map(word -> Hashes.of(word).substring(0, DIGITS))
        .distinct()
        .sorted()
        .limit(MOST_TERMS)
        .collect(Collectors.joining(" "));
  }
}
