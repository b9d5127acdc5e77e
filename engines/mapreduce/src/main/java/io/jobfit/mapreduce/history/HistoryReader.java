package io.jobfit.mapreduce.history;

import io.jobfit.core.run.RunStatus;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads a history of any format, which it tells by content. */
public final class HistoryReader {
  /**
   * What a file held.
   *
   * @param problem why the file is not whole, or null if it is. Its jobs are given as far as they
   *     go
   */
  public record History(List<JobLog> jobs, @Nullable String problem) {}

  private enum Format {
    UNKNOWN,
    JSON,
    TEXT
  }

  private static final List<String> COMMENT_MARKS = List.of("#", "//", "/*", "*", "<!--", "!!");

  private final Input input;
  private final Jobs jobs = new Jobs();
  private final TextEvents text = new TextEvents(jobs);
  private Format format = Format.UNKNOWN;

  private HistoryReader(InputStream stream) {
    input = new Input(stream);
  }

  /**
   * Returns null if the stream is no job history.
   *
   * @throws IOException only if the stream itself fails. Bad content is a problem in the result
   */
  public static @Nullable History read(InputStream stream) throws IOException {
    HistoryReader reader = new HistoryReader(stream);
    try {
      reader.readLines();
    } catch (DamageException e) {
      reader.jobs.damage(String.valueOf(e.getMessage()));
    } catch (EOFException e) {
      reader.jobs.damage("the file ends too soon");
    } catch (ZipException e) {
      // A checksum fails only at the end, and then nothing that was read can be trusted.
      return new History(List.of(), "damaged: the gzip data is corrupt");
    }
    return reader.format == Format.UNKNOWN ? null : reader.result();
  }

  private void readLines() throws IOException {
    long preamble = 0;
    while (preamble <= ReadLimits.PREAMBLE_BYTES && input.nextLine()) {
      // Nearly every line is such an event, and is not worth decoding twice.
      ByteBuffer bytes = input.lineBytes();
      if (format == Format.JSON && bytes.hasRemaining() && bytes.get(bytes.position()) == '{') {
        readJsonLine();
        continue;
      }
      String line = input.line();
      if (line.equals("Avro-Json") || line.equals("Avro-Binary")) {
        readAvroHeader(line.equals("Avro-Binary"));
      } else if (format == Format.JSON && line.startsWith("{")) {
        readJsonLine();
      } else if (text.add(line, input)) {
        format = Format.TEXT;
      } else if (format == Format.UNKNOWN) {
        preamble += line.length() + 1;
      } else if (isPartOfAnEvent(line)) {
        jobs.damage("line " + input.lineNumber() + " is not a history event");
      }
    }
    text.flush();
  }

  private void readAvroHeader(boolean binary) throws IOException {
    text.flush();
    format = Format.JSON;
    jobs.beginHistory(true);
    do {
      if (!input.nextLine()) {
        throw new EOFException();
      }
    } while (input.line().isEmpty() || isMarkedComment(input.line()));
    if (binary) {
      BinaryEvents.read(input.line(), input, jobs);
    } else if (input.line().contains("\"event\":{")) {
      readJsonLine(); // The schema was left out.
    }
  }

  private void readJsonLine() throws IOException {
    try {
      JsonEvents.readLine(input.lineBytes(), jobs);
    } catch (DamageException e) {
      if (!input.lineEnded()) {
        throw new EOFException();
      }
      jobs.damage(e.getMessage() + " on line " + input.lineNumber());
    }
  }

  static boolean isMarkedComment(String line) {
    return COMMENT_MARKS.stream().anyMatch(line::startsWith);
  }

  /** Prose between events is a comment. The remains of an event, or of a crash, are not. */
  private boolean isPartOfAnEvent(String line) {
    return !line.isEmpty()
        && !isMarkedComment(line)
        && (!input.lineEnded()
            || line.contains("=\"")
            || line.contains("\":")
            || line.endsWith("}")
            || line.endsWith("\" .")
            || line.indexOf(0) >= 0);
  }

  private History result() {
    List<JobLog> logs = jobs.build();
    String damage = jobs.firstDamage();
    if (damage != null) {
      return new History(logs, "cut short or damaged: " + damage);
    }
    if (logs.isEmpty()) {
      return new History(logs, "cut short: the history ends before it names a job");
    }
    for (JobLog log : logs) {
      if (log.status() == RunStatus.INCOMPLETE) {
        return new History(
            logs, "cut short or still being written: " + log.jobId() + " has no terminal event");
      }
    }
    return new History(logs, null);
  }
}
