package io.jobfit.spark.advice;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.SnippetFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The forms in which Spark takes settings. None can give a value to a key that the code sets. */
public enum SparkSnippetFormat implements SnippetFormat {
  /** For {@code spark-submit}, after its other options. */
  FLAGS("flags"),
  PROPERTIES("properties"),
  /** For a script of SQL. It is too late there to size executors. */
  SQL("sql");

  private final String extension;

  SparkSnippetFormat(String extension) {
    this.extension = extension;
  }

  @Override
  public String extension() {
    return extension;
  }

  @Override
  public String commentPrefix() {
    return this == SQL ? "-- " : "";
  }

  @Override
  public String withComments(List<String> lines, String text) {
    return this == PROPERTIES
        ? SnippetFormat.prefixed("# ", lines) + text
        : SnippetFormat.super.withComments(lines, text);
  }

  @Override
  public String stampKey() {
    return SparkKeys.prefixed(Stamps.RECOMMENDATION);
  }

  @Override
  public boolean suits(Recommendation advice) {
    return this != SQL || advice.changes().stream().anyMatch(change -> isOfSql(change.setting()));
  }

  private static boolean isOfSql(String key) {
    return key.startsWith("spark.sql.");
  }

  @Override
  public String line(String key, String value) {
    return switch (this) {
      case FLAGS -> "--conf " + key + "=" + value;
      case PROPERTIES -> key + " " + value;
      case SQL -> "SET " + key + "=" + value + ";";
    };
  }

  @Override
  public String of(Map<String, String> settings) {
    return joined(settings.entrySet().stream().map(one -> line(one.getKey(), one.getValue())));
  }

  @Override
  public String of(Recommendation advice) {
    return joined(
        Stream.concat(
            advice.changes().stream().map(this::line),
            Stream.of(line(stampKey(), advice.version()))));
  }

  private String line(Recommendation.Change change) {
    String key = change.setting();
    String value = change.recommended();
    boolean inCode = change.setBy() == Recommendation.SetBy.CODE;
    String flag =
        change.setBy() == Recommendation.SetBy.OPTION
            ? SparkKeys.OPTIONS.get(key) + " " + value
            : FLAGS.line(key, value);
    String code = "Change in the code: .config(\"%s\", \"%s\")".formatted(key, value);
    return switch (this) {
      case FLAGS -> inCode ? "" : flag;
      case PROPERTIES -> inCode ? "# " + code : line(key, value);
      case SQL ->
          isOfSql(key) ? line(key, value) : "-- " + (inCode ? code : "Give spark-submit: " + flag);
    };
  }

  private String joined(Stream<String> lines) {
    return lines
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining(this == FLAGS ? " " : "\n", "", "\n"));
  }

  /** The settings end with their application. */
  @Override
  public Map<String, String> restoringValues(Recommendation advice) {
    return Map.of();
  }
}
