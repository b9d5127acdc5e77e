package io.jobfit.spark.events;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The wanted fields of a JSON object. One that is absent, or of another type, reads as empty or 0.
 */
final class EventFields {
  static final EventFields NONE = new EventFields(Map.of());

  /** No time, count or size is larger, so that sums of them cannot overflow. */
  static final long MOST = 1L << 50;

  private static final int MOST_DEPTH = 600;

  /** The parser's own limit on a text that is read. One that is skipped may be longer. */
  static final int MOST_CHARS = 32 << 20;

  private final Map<String, Object> values;

  EventFields(Map<String, Object> values) {
    this.values = values;
  }

  /**
   * Reads the object that has just begun. EventFields with other names are skipped, at any depth.
   */
  static EventFields read(JsonParser json, Set<String> wanted) throws IOException {
    return object(json, wanted, 0);
  }

  private static EventFields object(JsonParser json, Set<String> wanted, int depth)
      throws IOException {
    Map<String, Object> values = new HashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      if (wanted.contains(name)) {
        values.put(name, value(json, wanted, depth + 1));
      } else {
        json.skipChildren();
      }
    }
    return new EventFields(values);
  }

  private static Object value(JsonParser json, Set<String> wanted, int depth) throws IOException {
    JsonToken token = json.currentToken();
    if (depth > MOST_DEPTH || token == JsonToken.VALUE_NULL) {
      json.skipChildren();
      return NONE;
    }
    if (token == JsonToken.START_OBJECT) {
      return object(json, wanted, depth);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(json, wanted, depth + 1));
      }
      return items;
    }
    if (token.isNumeric()) {
      return number(json);
    }
    return token.isBoolean() ? json.getBooleanValue() : json.getText();
  }

  /** The current value, which must be a number in range. */
  private static long number(JsonParser json) throws IOException {
    long value = json.getLongValue();
    if (value > MOST || value < -MOST) {
      throw new JsonParseException(json, "a number is out of range");
    }
    return value;
  }

  boolean has(String name) {
    return values.containsKey(name) && !NONE.equals(values.get(name));
  }

  String text(String name) {
    return values.get(name) instanceof String text ? text : "";
  }

  long number(String name) {
    return values.get(name) instanceof Long number ? number : 0;
  }

  /** An id or a count. */
  int count(String name) {
    return toCount(number(name));
  }

  static int toCount(long number) {
    return (int) Math.max(0, Math.min(number, Integer.MAX_VALUE));
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(values.get(name));
  }

  EventFields object(String name) {
    return values.get(name) instanceof EventFields object ? object : NONE;
  }

  List<EventFields> objects(String name) {
    return items(name, EventFields.class);
  }

  List<Integer> ids(String name) {
    List<Integer> ids = new ArrayList<>();
    items(name, Long.class).forEach(id -> ids.add(toCount(id)));
    return ids;
  }

  /** A list of lists of two numbers. */
  Map<Long, Long> pairs(String name) {
    Map<Long, Long> pairs = new HashMap<>();
    for (List<?> pair : items(name, List.class)) {
      if (pair.size() == 2
          && pair.get(0) instanceof Long key
          && pair.get(1) instanceof Long value) {
        pairs.put(key, Math.max(0, value));
      }
    }
    return pairs;
  }

  private <T> List<T> items(String name, Class<T> type) {
    List<T> typed = new ArrayList<>();
    if (values.get(name) instanceof List<?> items) {
      for (Object item : items) {
        if (type.isInstance(item)) {
          typed.add(type.cast(item));
        }
      }
    }
    return typed;
  }

  /** All its fields that are text. */
  Map<String, String> texts() {
    Map<String, String> texts = new HashMap<>();
    values.forEach(
        (name, value) -> {
          if (value instanceof String text) {
            texts.put(name, text);
          }
        });
    return texts;
  }
}
