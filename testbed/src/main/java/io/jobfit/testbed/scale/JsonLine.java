package io.jobfit.testbed.scale;

import java.util.List;

/**
 * A line of JSON with gaps, which fills far sooner than a format. Single quotes stand for double
 * ones, and {@code ?} for a value.
 */
final class JsonLine {
  private final List<String> pieces;

  JsonLine(String text) {
    pieces = List.of(text.replace("\n", "").replace('\'', '"').split("\\?", -1));
  }

  void appendTo(StringBuilder log, Object... values) {
    if (values.length != pieces.size() - 1) {
      throw new IllegalArgumentException(values.length + " values for " + String.join("?", pieces));
    }
    for (int i = 0; i < values.length; i++) {
      log.append(pieces.get(i)).append(values[i]);
    }
    log.append(pieces.get(values.length)).append('\n');
  }
}
