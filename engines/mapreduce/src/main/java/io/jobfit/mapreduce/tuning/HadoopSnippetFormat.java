package io.jobfit.mapreduce.tuning;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** The forms in which Hadoop's tools take settings. */
public enum HadoopSnippetFormat implements SnippetFormat {
  /** For a command line. */
  FLAGS("flags"),
  /** For {@code -conf}, or for Oozie. */
  XML("xml"),
  HIVE("hql"),
  PIG("pig");

  private final String extension;

  HadoopSnippetFormat(String extension) {
    this.extension = extension;
  }

  @Override
  public String extension() {
    return extension;
  }

  /** Reducers of a planned stage may be set only in its script. */
  public static List<SnippetFormat> formsFor(Submitter submitter) {
    return switch (submitter) {
      case HIVE -> List.of(HIVE);
      case PIG -> List.of(PIG);
      default -> List.of(FLAGS, XML);
    };
  }

  @Override
  public String commentPrefix() {
    return this == HIVE || this == PIG ? "-- " : "";
  }

  /** Nothing may come before XML's declaration. */
  @Override
  public String withComments(List<String> lines, String text) {
    int declaration = text.indexOf('\n') + 1;
    return this == XML
        ? text.substring(0, declaration)
            + "<!--\n"
            + SnippetFormat.prefixed("  ", lines)
            + "-->\n"
            + text.substring(declaration)
        : SnippetFormat.super.withComments(lines, text);
  }

  /** A {@code SET} outlives its query, and Hive before 2.1 cannot unset a key. */
  @Override
  public Map<String, String> restoringValues(Recommendation advice) {
    Map<String, String> values = new LinkedHashMap<>();
    if (this == HIVE) {
      advice.changes().forEach(change -> values.put(change.setting(), restoringValue(change)));
      values.put(Stamps.RECOMMENDATION, "");
    }
    return values;
  }

  private static String restoringValue(Recommendation.Change change) {
    Setting setting = Setting.setBy(change.setting()).get(0);
    return !change.current().isEmpty() || HeapFlags.isOptions(change.setting())
        ? change.current()
        : Changes.text(setting, Settings.defaults(Run.Generation.YARN).get(setting));
  }

  @Override
  public String of(Map<String, String> settings) {
    Stream<String> lines =
        settings.entrySet().stream().map(one -> line(one.getKey(), one.getValue()));
    return switch (this) {
      case FLAGS -> lines.collect(Collectors.joining(" ", "", "\n"));
      case XML ->
          lines.collect(
              Collectors.joining(
                  "\n", "<?xml version=\"1.0\"?>\n<configuration>\n", "\n</configuration>\n"));
      case HIVE, PIG -> lines.collect(Collectors.joining("\n", "", "\n"));
    };
  }

  @Override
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
