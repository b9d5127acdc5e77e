package io.jobfit.core.advice;

import io.jobfit.contract.Stamps;
import io.jobfit.core.run.Lineage.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Advice as text to paste. Each form carries the stamp, which names its version. */
public enum Paste {
  /** For a command line. */
  FLAGS("flags"),
  /** For {@code -conf}, or for Oozie. */
  XML("xml"),
  HIVE("hql"),
  PIG("pig");

  private final String extension;

  Paste(String extension) {
    this.extension = extension;
  }

  public String extension() {
    return extension;
  }

  /** Reducers of a planned stage may be set only in its script. */
  public static List<Paste> formsFor(Engine engine) {
    return switch (engine) {
      case HIVE -> List.of(HIVE);
      case PIG -> List.of(PIG);
      case JAVA, STREAMING -> List.of(FLAGS, XML);
    };
  }

  /** It holds no name that a user chose, so nothing in it needs more than its values' quoting. */
  public String of(Recommendation advice) {
    return joined(
        Stream.concat(
            advice.changes().stream().map(change -> line(change.setting(), change.recommended())),
            Stream.of(line(Stamps.RECOMMENDATION, advice.version()))));
  }

  /**
   * What puts a Hive session back as it was, since a {@code SET} outlives its query. Empty for the
   * other forms, which end with their job.
   */
  public String restoring(Recommendation advice) {
    return this == HIVE ? of(restoringValues(advice)) : "";
  }

  public static Map<String, String> restoringValues(Recommendation advice) {
    Map<String, String> values = new LinkedHashMap<>();
    advice.changes().forEach(change -> values.put(change.setting(), change.restoring()));
    values.put(Stamps.RECOMMENDATION, "");
    return values;
  }

  /** Settings that are no advice, and so have no stamp. */
  public String of(Map<String, String> settings) {
    return joined(settings.entrySet().stream().map(one -> line(one.getKey(), one.getValue())));
  }

  private String joined(Stream<String> lines) {
    return switch (this) {
      case FLAGS -> lines.collect(Collectors.joining(" ", "", "\n"));
      case XML ->
          lines.collect(
              Collectors.joining(
                  "\n", "<?xml version=\"1.0\"?>\n<configuration>\n", "\n</configuration>\n"));
      case HIVE, PIG -> lines.collect(Collectors.joining("\n", "", "\n"));
    };
  }

  /** One setting. */
  public String line(String key, String value) {
    return switch (this) {
      case FLAGS -> "-D " + shellWord(key + "=" + value);
      case XML ->
          "  <property><name>%s</name><value>%s</value></property>"
              .formatted(key, StringEscapeUtils.escapeXml10(value));
      case HIVE -> "SET %s=%s;".formatted(key, value.replace(";", "\\;"));
      case PIG -> "SET %s '%s';".formatted(key, value.replace("\\", "\\\\").replace("'", "\\'"));
    };
  }

  /** The word, quoted if a shell would take it for anything else. */
  public static String shellWord(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
