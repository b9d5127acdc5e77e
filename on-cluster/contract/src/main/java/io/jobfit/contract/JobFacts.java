package io.jobfit.contract;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/**
 * A job's configuration, as the family key sees it. Values are raw, with {@code ${references}} left
 * in, since those expand differently in each JVM: at submission, pass {@code conf::getRaw}.
 */
@FunctionalInterface
public interface JobFacts {
  String WORKFLOW_ID = "mapreduce.workflow.id";
  String WORKFLOW_NAME = "mapreduce.workflow.name";
  String WORKFLOW_NODE = "mapreduce.workflow.node.name";

  @Nullable String get(String key);

  /** The trimmed value of the first of these keys that has one, or else the empty string. */
  default String first(String... keys) {
    for (String key : keys) {
      String value = get(key);
      if (value != null && !value.trim().isEmpty()) {
        return value.trim();
      }
    }
    return "";
  }

  /**
   * As {@link #first}, for a value that some versions of its writer URL-encode and others don't.
   */
  default String decoded(String key) {
    String value = first(key);
    if (value.chars().anyMatch(Character::isWhitespace)) {
      return value;
    }
    try {
      return URLDecoder.decode(value, "UTF-8");
    } catch (UnsupportedEncodingException | IllegalArgumentException notEncoded) {
      return value;
    }
  }
}
