package io.jobfit.ingest.conf;

import io.jobfit.core.run.JobConf;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes out of JVM options what may be a secret, and leaves the rest exactly as it was. */
final class JvmOptions {
  private static final List<String> SECRET_WORDS =
      List.of(
          "pass",
          "pwd",
          "secret",
          "token",
          "key",
          "cred",
          "auth",
          "signature",
          "private",
          "cookie");
  private static final List<String> AGENTS =
      List.of("-javaagent:", "-agentlib:", "-agentpath:", "-Xrun");
  private static final Pattern USER_INFO = Pattern.compile("[:/][^@:/]*+@");
  private static final Pattern OPAQUE =
      Pattern.compile("(?=[^0-9]*+[0-9])(?=[^A-Za-z]*+[A-Za-z])[\"']?\\w[\\w+/=-]{19,}+[\"']?");
  private static final Pattern ONLY_A_REFERENCE = Pattern.compile("\\$\\{[\\w.-]+}");

  private JvmOptions() {}

  static boolean isSecret(String text) {
    return SECRET_WORDS.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  static String redact(String options) {
    StringBuilder safe = new StringBuilder();
    boolean afterSecret = false;
    int at = 0;
    while (at < options.length()) {
      if (Character.isWhitespace(options.charAt(at))) {
        safe.append(options.charAt(at++));
        continue;
      }
      int end = endOfWord(options, at);
      String word = options.substring(at, end);
      at = end;
      if (word.startsWith("-")) {
        String flag = redactFlag(word);
        afterSecret = !flag.equals(word) || (isSecret(word) && !word.startsWith("-XX:"));
        safe.append(flag);
      } else {
        // A word that is no flag may be the rest of the one before it.
        boolean reference = ONLY_A_REFERENCE.matcher(word).matches();
        afterSecret |= !reference && mayBeSecret(word, word);
        safe.append(afterSecret && !reference ? JobConf.REDACTED : word);
      }
    }
    return safe.toString();
  }

  private static String redactFlag(String flag) {
    int split = flag.indexOf(flag.startsWith("-Xrun") ? ':' : '=');
    if (split < 0) {
      return flag;
    }
    String value = flag.substring(split + 1);
    if (value.isEmpty() || ONLY_A_REFERENCE.matcher(value).matches()) {
      return flag;
    }
    return AGENTS.stream().anyMatch(flag::startsWith) || mayBeSecret(flag, value)
        ? flag.substring(0, split + 1) + JobConf.REDACTED
        : flag;
  }

  /** Hadoop replaces {@code @taskid@} in options, and that is no user of a URL. */
  private static boolean mayBeSecret(String word, String value) {
    return isSecret(word)
        || USER_INFO.matcher(value.replace("@taskid@", "")).find()
        || OPAQUE.matcher(value).matches();
  }

  /** A shell starts the task's JVM, so quotes and backslashes join words. */
  private static int endOfWord(String text, int from) {
    char quote = 0;
    int at = from;
    while (at < text.length() && (quote != 0 || !Character.isWhitespace(text.charAt(at)))) {
      char c = text.charAt(at);
      if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      }
      at += c == '\\' ? 2 : 1;
    }
    return Math.min(at, text.length());
  }
}
