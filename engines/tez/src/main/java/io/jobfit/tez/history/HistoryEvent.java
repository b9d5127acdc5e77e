package io.jobfit.tez.history;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One event, whichever file it came from.
 *
 * @param type Tez's own name, such as {@code DAG_STARTED}
 * @param id of its task attempt, vertex, DAG, container or application
 * @param info its other fields, by Tez's names
 */
public record HistoryEvent(String type, long timeMs, String id, JsonNode info) {
  String text(String field) {
    return info.path(field).asText("");
  }
}
