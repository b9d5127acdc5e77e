package io.jobfit.mapreduce.history;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One event, in whichever format it was written. */
final class Event {
  /** What an event is about. */
  enum Subject {
    APPLICATION_MASTER,
    JOB,
    TASK,
    ATTEMPT,
    OTHER
  }

  private final Map<EventField, Object> values = new EnumMap<>(EventField.class);
  final Subject subject;

  /** The outcome that the event's type implies, or empty if the type implies none. */
  final String impliedStatus;

  Event(Subject subject, String impliedStatus) {
    this.subject = subject;
    this.impliedStatus = impliedStatus;
  }

  /** An event of one of Avro's types. Task events only repeat what their attempts' events say. */
  static Event ofType(String type) {
    String ending = type.substring(type.lastIndexOf('_') + 1);
    String status =
        switch (ending) {
          case "FINISHED" -> "SUCCEEDED";
          case "FAILED", "KILLED", "ERROR" -> ending;
          default -> "";
        };
    if (type.contains("ATTEMPT_")) {
      return new Event(Subject.ATTEMPT, status);
    }
    if (type.startsWith("JOB_")) {
      return new Event(Subject.JOB, status);
    }
    return new Event(type.equals("AM_STARTED") ? Subject.APPLICATION_MASTER : Subject.OTHER, "");
  }

  /** Whether the event's fields are of any use. */
  boolean wanted() {
    return subject != Subject.OTHER;
  }

  void set(EventField field, @Nullable Object value) {
    if (value != null) {
      values.put(field, value);
    }
  }

  boolean has(EventField field) {
    return values.containsKey(field);
  }

  /** Empty when absent. */
  String text(EventField field) {
    Object value = values.get(field);
    return value == null ? "" : value.toString();
  }

  long number(EventField field, long ifAbsent) throws DamageException {
    if (values.get(field) instanceof Long number) {
      return number;
    }
    String text = text(field);
    try {
      return text.isEmpty() ? ifAbsent : Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new DamageException(field + " is not a number");
    }
  }

  /** Hadoop writes 0 or -1 for a moment that never came, which leaves what was known before. */
  long time(EventField field, long known) throws DamageException {
    long time = number(field, 0);
    return time > 0 ? time : known;
  }

  Counters counters(EventField field) {
    return values.get(field) instanceof Counters counters ? counters : new Counters();
  }

  /** The outcome by today's name: the event's own word for it, or else its type's. */
  String status() {
    return switch (text(EventField.STATUS)) {
      case "SUCCESS", "SUCCEEDED" -> "SUCCEEDED";
      case "FAILED", "FAILED_UNCLEAN" -> "FAILED";
      case "KILLED", "KILLED_UNCLEAN" -> "KILLED";
      case "ERROR" -> "ERROR";
      default -> impliedStatus;
    };
  }
}
