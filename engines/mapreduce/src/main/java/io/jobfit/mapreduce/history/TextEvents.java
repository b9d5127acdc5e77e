package io.jobfit.mapreduce.history;

import io.jobfit.mapreduce.history.Event.Subject;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code KEY="value"} records of Hadoop 0.18 to 1. A record may span lines, and before 0.19
 * nothing marks its end, so it is read once the next one begins.
 */
final class TextEvents {
  private static final Pattern START =
      Pattern.compile("(Meta|Jobtracker|Job|Task|MapAttempt|ReduceAttempt) +[A-Z_]+=\"");
  private static final Pattern KEY = Pattern.compile("\\s+([A-Za-z_0-9]+)=\"");
  private static final Pattern UNESCAPED_END = Pattern.compile("\"(?= [A-Z_]+=\"|\\z)");

  private final Jobs jobs;
  private final StringBuilder pending = new StringBuilder();
  private long pendingLine;
  private boolean lineEnded;
  private boolean escaped;
  private boolean afterMeta;

  TextEvents(Jobs jobs) {
    this.jobs = jobs;
  }

  static boolean startsRecord(String line) {
    return START.matcher(line).lookingAt();
  }

  /** Takes a line. Returns false if it belongs to no record. */
  boolean add(String line, Input input) throws DamageException {
    if (startsRecord(line)) {
      flush();
      pendingLine = input.lineNumber();
    } else if (pending.isEmpty() || pendingEndsWith("\" .")) {
      return false;
    } else if (!escaped && pendingEndsWith("\"") && HistoryReader.isMarkedComment(line)) {
      return false;
    } else {
      pending.append('\n');
    }
    if (pending.length() + line.length() > ReadLimits.EVENT_BYTES) {
      throw ReadLimits.passed("bytes in an event", ReadLimits.EVENT_BYTES);
    }
    pending.append(line);
    lineEnded = input.lineEnded();
    if (pendingEndsWith("\" .")) {
      flush();
    }
    return true;
  }

  /** Reads the record in hand, if there is one. */
  void flush() throws DamageException {
    if (pending.isEmpty()) {
      return;
    }
    String record = pending.toString();
    pending.setLength(0);
    boolean terminated = record.endsWith("\" .");
    if (record.startsWith("Meta ")) {
      jobs.beginHistory(false);
      escaped = true;
    } else if (!afterMeta && record.startsWith("Job ") && record.contains(" JOBNAME=\"")) {
      escaped = terminated;
    }
    afterMeta = record.startsWith("Meta ");
    Event event;
    try {
      if (escaped && !terminated) {
        throw new DamageException("a record is cut short");
      }
      event = parse(record, terminated);
    } catch (DamageException e) {
      jobs.damage(e.getMessage() + " on line " + pendingLine);
      return;
    }
    jobs.accept(event);
  }

  private Event parse(String record, boolean terminated) throws DamageException {
    int at = record.indexOf(' ');
    Subject subject =
        switch (record.substring(0, at)) {
          case "Job" -> Subject.JOB;
          case "Task" -> Subject.TASK;
          case "MapAttempt", "ReduceAttempt" -> Subject.ATTEMPT;
          default -> Subject.OTHER;
        };
    Event event = new Event(subject, "");
    // Before 0.19 a record's last quote is its end, and what follows it is a comment.
    int end = record.lastIndexOf('"') + 1;
    if (!terminated && end < record.length() && record.charAt(end) != '\n') {
      throw new DamageException("a record is cut short");
    }
    Matcher key = KEY.matcher(record);
    Matcher close = UNESCAPED_END.matcher(record);
    while (at < end) {
      if (!key.region(at, end).lookingAt()) {
        throw new DamageException("a record is malformed");
      }
      int from = key.end();
      if (terminated) {
        at = Escapes.indexOf(record, '"', from);
      } else {
        at = close.region(from, end).find() ? close.start() : -1;
      }
      if (at < 0) {
        throw new DamageException("a record is cut short");
      }
      EventField field = EventField.named(key.group(1));
      if (field != null) {
        String value = terminated ? Escapes.remove(record, from, at) : record.substring(from, at);
        event.set(field, field.holdsCounters() ? TextCounters.parse(value) : value);
      }
      at++;
    }
    if (!terminated && !lineEnded && !endsJob(event)) {
      throw new DamageException("a record is cut short");
    }
    return event;
  }

  /** Whether the record has the field that Hadoop 0.18 writes last of all. */
  private static boolean endsJob(Event event) {
    return event.subject == Subject.JOB
        && event.has(
            event.status().equals("SUCCEEDED") ? EventField.COUNTERS : EventField.FINISHED_REDUCES);
  }

  private boolean pendingEndsWith(String suffix) {
    return pending.indexOf(suffix, pending.length() - suffix.length()) >= 0;
  }
}
