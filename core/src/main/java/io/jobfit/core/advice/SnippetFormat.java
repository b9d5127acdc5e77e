package io.jobfit.core.advice;

import io.jobfit.contract.Stamps;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A form of text in which advice is pasted into a job. */
public interface SnippetFormat extends Serializable {
  /** As the column {@code form} has it, but in any case. */
  String name();

  /** Of its published file. */
  String extension();

  /** What starts a comment. Empty if the form is no script. */
  String commentPrefix();

  /** The text after these lines as comments. Part of a command line can have none. */
  default String withComments(List<String> lines, String text) {
    return commentPrefix().isEmpty() ? text : prefixed(commentPrefix(), lines) + text;
  }

  static String prefixed(String prefix, List<String> lines) {
    return lines.stream().map(line -> prefix + line + "\n").collect(Collectors.joining());
  }

  /** One setting. */
  String line(String key, String value);

  /** Settings that are no advice, and so have no stamp. */
  String of(Map<String, String> settings);

  /** The key of the stamp, which names the advice's version. */
  default String stampKey() {
    return Stamps.RECOMMENDATION;
  }

  /** What a job sets beside the changes, so that its history shows them. */
  default Map<String, String> stamps(Recommendation advice) {
    return Map.of(stampKey(), advice.version());
  }

  /** Whether this form can make any of the changes. */
  default boolean suits(Recommendation advice) {
    return true;
  }

  /** With the stamp. */
  default String of(Recommendation advice) {
    Map<String, String> settings = new LinkedHashMap<>();
    advice.changes().forEach(change -> settings.put(change.setting(), change.recommended()));
    settings.putAll(stamps(advice));
    return of(settings);
  }

  /** The values that put a session back as it was. Empty if the settings end with their job. */
  Map<String, String> restoringValues(Recommendation advice);

  /** The same, as text. */
  default String restoring(Recommendation advice) {
    Map<String, String> values = restoringValues(advice);
    return values.isEmpty() ? "" : of(values);
  }
}
