package io.jobfit.mapreduce.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Avro's JSON encoding. It names every field, so it is read without the schema. */
final class JsonEvents {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(ReadLimits.NESTING)
                  .maxStringLength(ReadLimits.EVENT_BYTES)
                  .build())
          .build();

  private JsonEvents() {}

  /** Reads the events on a line. */
  static void readLine(ByteBuffer line, Jobs jobs) throws IOException {
    try (JsonParser json =
        JSON.createParser(line.array(), line.arrayOffset() + line.position(), line.remaining())) {
      while (json.nextToken() != null) {
        jobs.accept(event(json));
      }
    } catch (JsonProcessingException | CharConversionException e) {
      throw new DamageException("an event is not valid JSON");
    }
  }

  /** {@code {"type": T, "event": {RECORD: {fields}}}}. */
  private static Event event(JsonParser json) throws IOException {
    expect("type".equals(json.nextFieldName()) && json.nextToken() == JsonToken.VALUE_STRING);
    Event event = Event.ofType(json.getText());
    expect("event".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_OBJECT);
    expect(json.nextFieldName() != null && json.nextToken() == JsonToken.START_OBJECT);
    if (event.wanted()) {
      fields(json, event);
    } else {
      json.skipChildren();
    }
    expect(json.nextToken() == JsonToken.END_OBJECT);
    expect(json.nextToken() == JsonToken.END_OBJECT);
    return event;
  }

  private static void fields(JsonParser json, Event event) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      EventField field = EventField.named(name);
      json.nextToken();
      if (field == null) {
        json.skipChildren();
      } else if (field.holdsCounters()) {
        Counters counters = new Counters();
        counters(json, counters);
        event.set(field, counters);
      } else {
        event.set(field, scalar(json));
      }
    }
  }

  private static @Nullable Object scalar(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_NUMBER_INT -> json.getLongValue();
      case START_OBJECT -> {
        // A union wraps its value in an object that names the branch.
        expect(json.nextFieldName() != null && json.nextToken() != null);
        Object value = scalar(json);
        expect(json.nextToken() == JsonToken.END_OBJECT);
        yield value;
      }
      default -> {
        expect(json.currentToken().isScalarValue());
        yield json.getText();
      }
    };
  }

  /** At any depth, a name with {@code counts} is a group, and one with a value is a counter. */
  private static void counters(JsonParser json, Counters counters) throws IOException {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        counters(json, counters);
      }
    } else if (json.currentToken() == JsonToken.START_OBJECT) {
      String name = "";
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        switch (key) {
          case "name" -> name = String.valueOf(scalar(json));
          case "value" -> counters.add(name, json.getLongValue());
          case "counts" -> {
            counters.group(name);
            counters(json, counters);
          }
          default -> counters(json, counters);
        }
      }
    }
  }

  private static void expect(boolean condition) throws DamageException {
    if (!condition) {
      throw new DamageException("a line is not a history event");
    }
  }
}
