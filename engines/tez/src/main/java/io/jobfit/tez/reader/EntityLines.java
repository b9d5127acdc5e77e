package io.jobfit.tez.reader;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jobfit.tez.history.HistoryEvent;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;

/** Reads a JSON entity from each line: the text history, and the timeline service's logs. */
final class EntityLines {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final int MOST_CHARS = 64 << 20;

  private final Consumer<HistoryEvent> events;
  private final StringBuilder line = new StringBuilder();
  private int lines;
  private int firstBad;

  private EntityLines(Consumer<HistoryEvent> events) {
    this.events = events;
  }

  /** A damaged line is reported once all the others are read. */
  static void read(Reader text, Consumer<HistoryEvent> events) throws IOException {
    new EntityLines(events).read(text);
  }

  private void read(Reader text) throws IOException {
    char[] block = new char[1 << 13];
    for (int count = text.read(block); count >= 0; count = text.read(block)) {
      int from = 0;
      for (int i = 0; i < count; i++) {
        if (block[i] == '\n') {
          line.append(block, from, i - from);
          from = i + 1;
          if (!endLine() && firstBad == 0) {
            firstBad = lines;
          }
        }
      }
      if (line.append(block, from, count - from).length() > MOST_CHARS) {
        throw new DamagedHistoryException(
            "line %d is over the limit of %d characters".formatted(lines + 1, MOST_CHARS));
      }
    }
    boolean whole = endLine();
    if (firstBad > 0) {
      throw new DamagedHistoryException("line %d is not a JSON entity".formatted(firstBad));
    }
    if (!whole) {
      throw new DamagedHistoryException(
          "cut short in line %d, or still being written".formatted(lines));
    }
  }

  private boolean endLine() {
    // Trimming also drops the U+0001 that ends each line of the text history.
    String json = line.substring(lines == 0 && line.indexOf("\ufeff") == 0 ? 1 : 0).trim();
    line.setLength(0);
    lines++;
    try {
      JsonNode entity = JSON.readTree(json);
      if (entity.path("entitytype").asText().startsWith("TEZ_")) {
        emit(entity);
      }
      return entity.isObject() || json.isEmpty();
    } catch (JacksonException e) {
      return false;
    }
  }

  private void emit(JsonNode entity) {
    ObjectNode info =
        entity.path("otherinfo") instanceof ObjectNode other ? other : JSON.createObjectNode();
    for (JsonNode related : entity.path("relatedEntities")) {
      info.putIfAbsent(related.path("entitytype").asText(), related.path("entity"));
    }
    entity
        .path("primaryfilters")
        .fields()
        .forEachRemaining(
            filter ->
                info.putIfAbsent(
                    filter.getKey(),
                    filter.getValue().isArray() ? filter.getValue().path(0) : filter.getValue()));
    String id = entity.path("entity").asText().replaceFirst("^tez_", "");
    if (entity.path("entitytype").asText().equals("TEZ_APPLICATION")) {
      events.accept(new HistoryEvent("APP_LAUNCHED", 0, id, info));
    }
    for (JsonNode event : entity.path("events")) {
      events.accept(
          new HistoryEvent(
              event.path("eventtype").asText(),
              event.path(event.has("ts") ? "ts" : "timestamp").asLong(),
              id,
              info));
    }
  }
}
