package io.jobfit.contract;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes secrets and query literals out of text that a user chose: the names of jobs, queues and
 * counters, and paths. Masking twice gives the same as masking once.
 */
public final class UserText {
  private static final String SECRET_NAME =
      "(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd?|sig|auth|creds?)|secret|token|signature"
          + "|credentials?|authorization|(?:api|access|secret|private|account|encryption)[_.-]?key)"
          + "(?:[_.-]?(?:key|id))?";
  private static final String VALUE =
      "(?:\\?(?=[\\])},;])|\"[^\"]*+\"?|'[^']*+'?|(?:bearer|basic)"
          + " \\S++|\\S+?(?=\\(Stage-\\d+\\)|\\s|$))";

  /** The user and password of a URL. A password may hold a slash or an at sign; a port may not. */
  private static final Pattern LOGIN = Pattern.compile("(://)[^\\s/@:]*+:(?!\\d{1,5}/)\\S*(?=@)");

  /** In each, the first group stays and the rest is a secret. */
  private static final List<Pattern> SECRETS =
      Stream.of(
              // A second pass is no password.
              "((?:"
                  + SECRET_NAME
                  + "|(?<![a-z])pass(?![=: ]++\\d{1,3}\\b))[\"']?(?: ?= ?|: ?))"
                  + VALUE,
              "((?<!\\S)--?[\\w.-]{0,60}?(?:" + SECRET_NAME + "|pass) ++)" + VALUE,
              "(\\.account\\.key\\.[\\w.-]++=)" + VALUE,
              "((?:(?<!\\S)-[un]|mysql).{0,200}? -p ?)" + VALUE,
              "((?<!\\S)(?:-u|--user) [^\\s:]++:)(?!//|hive2:)\\S++",
              "(\\bidentified by |\\bbearer (?=\\S{16}))" + VALUE,
              "(jdbc:oracle:\\w++:)[^\\s@]++(?=@)",
              "((?<![\\w/:.-])[a-z][\\w.-]*+[:/](?!/))(?<!oracle:)[^\\s@/:]++(?=@\\w)",
              "(https?://)[^\\s/@]++(?=@)",
              "((?:[=<>]|\\blike) ?)'[^']*+'?",
              "()\\b(?-i:(?:AKIA|ASIA)[0-9A-Z]{16}|gh[pousr]_\\w{20,}+|eyJ[\\w-]{8,}+\\.[\\w.-]++)")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .collect(Collectors.toList());

  /**
   * Hadoop names a history after its job. The groups are the job's id with its time and user, the
   * job's name, and what follows that.
   */
  private static final List<Pattern> HISTORY_NAMES =
      Arrays.asList(
          Pattern.compile("(job_\\d+_\\d+-\\d+-[^-]*+-)(.*)(-\\d+--?\\d+--?\\d+-[A-Z]+[-.].*)"),
          Pattern.compile("(job_\\d+_\\d+[-_])(.*)(\\.jhist.*)"),
          Pattern.compile("(job_\\d+_\\d+[-_])(\\S*?)((?:\\.(?:gz|crc|xml|summary))*+(?: .*)?)$"));

  /** A name in a file's is cut short, so it stays only if nothing like a query or a URL begins. */
  private static final Pattern MAY_HIDE_MORE =
      Pattern.compile(
          "(?i)['\"`*;%\\n"
              + "\\r"
              + "]|://| \\w+[/:]\\S*$|\\.\\.\\.|\\(Stage-|(?:^|_) *--|(?:^|["
              + " _-])(?:select|insert|create|with|from|merge|update|delete|alter|analyze|load|explain)"
              + " ");

  private static final Pattern ESCAPE = Pattern.compile("%(?:25)*([0-9A-Fa-f]{2})|\\+");

  private UserText() {}

  /** A name, with {@code ?} for each secret and literal. */
  public static String mask(String text) {
    return isSuspect(text) ? withoutSecrets(HiveQuery.maskJobName(text, false)) : text;
  }

  /** A path, or a sentence that names one. Each folder and file keeps its place. */
  public static String maskPath(String path) {
    return Arrays.stream(withoutLogins(path).split("/", -1))
        .map(name -> withoutSecrets(withoutJobName(name)))
        .collect(Collectors.joining("/"));
  }

  /** Masks only the user and password of each URL. */
  public static String withoutLogins(String text) {
    return text.contains("://") ? LOGIN.matcher(text).replaceAll("$1?") : text;
  }

  /** Leaves a query's numbers alone, so it suits sentences too. */
  public static String withoutSecrets(String text) {
    if (!isSuspect(text)) {
      return text;
    }
    String masked = withoutLogins(text);
    for (Pattern secret : SECRETS) {
      masked = secret.matcher(masked).replaceAll("$1?");
    }
    return masked;
  }

  /**
   * Other text, such as the name of one of Hadoop's counters, has nothing to mask. Every counter
   * and path of every run comes here, which is too often for a pattern.
   */
  private static boolean isSuspect(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (isSuspectAt(text, at)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSuspectAt(String text, int at) {
    switch (text.charAt(at)) {
      case '=':
      case ':':
      case '@':
      case '\'':
      case '"':
      case '(':
        return true;
      case '-':
        return at == 0 || text.charAt(at - 1) == ' ';
      case 'i':
      case 'I':
        return text.regionMatches(true, at, "identified", 0, "identified".length());
      case 'b':
      case 'B':
        return text.regionMatches(true, at, "bearer", 0, "bearer".length());
      case 'A':
        return text.startsWith("AKIA", at) || text.startsWith("ASIA", at);
      case 'g':
        return text.startsWith("gh", at) && text.startsWith("_", at + 3);
      default:
        return text.startsWith("eyJ", at);
    }
  }

  private static String withoutJobName(String file) {
    if (!file.contains("job_")) {
      return file;
    }
    for (Pattern form : HISTORY_NAMES) {
      Matcher parts = form.matcher(file);
      if (parts.find()) {
        String name = unescaped(parts.group(2));
        return MAY_HIDE_MORE.matcher(name).find() || !mask(name).equals(name)
            ? file.substring(0, parts.start(2)) + "masked" + file.substring(parts.end(2))
            : file;
      }
    }
    return file;
  }

  /** An escape that is cut short stays as it is, where URLDecoder would refuse the whole. */
  private static String unescaped(String name) {
    StringBuffer plain = new StringBuffer();
    Matcher escape = ESCAPE.matcher(name);
    while (escape.find()) {
      char c = escape.group(1) == null ? ' ' : (char) Integer.parseInt(escape.group(1), 16);
      escape.appendReplacement(plain, Matcher.quoteReplacement(String.valueOf(c)));
    }
    return escape.appendTail(plain).toString();
  }
}
