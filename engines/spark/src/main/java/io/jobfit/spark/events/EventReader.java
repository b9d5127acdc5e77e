package io.jobfit.spark.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's events into an application. A line that is no event is counted and passed over.
 */
public final class EventReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(EventFields.MOST_CHARS)
                  .maxNestingDepth(100_000)
                  .build())
          .build();
  private static final byte[] USUAL_START = "{\"Event\":\"".getBytes(UTF_8);
  private static final Pattern EVENT = Pattern.compile("\"Event\"\\s*+:\\s*+\"([^\"]++)\"");
  private static final Pattern SPARKS_EVENT =
      Pattern.compile(
          "\"Event\"\\s*+:\\s*+\"(?:SparkListener|DBCEventLogging|org\\.apache\\.spark\\.)");

  private final Application application;
  private final TaskEndScanner scanner = new TaskEndScanner();
  private long lineNumber;
  private long badLines;
  private long firstBadLine;
  private boolean cut;
  private boolean restarted;

  public EventReader(Application application) {
    this.application = application;
  }

  /** Whether text that begins so is an event log. */
  public static boolean recognizes(byte[] head) {
    return SPARKS_EVENT.matcher(new String(head, ISO_8859_1)).find();
  }

  /** If the stream fails, the application has all that came before. */
  public void read(InputStream text) throws IOException {
    Lines lines = new Lines(text);
    while (!restarted && lines.advance()) {
      lineNumber++;
      if (!readLine(lines)) {
        if (lines.isCut()) {
          cut = true;
        } else if (badLines++ == 0) {
          firstBadLine = lineNumber;
        }
      }
    }
  }

  /** Whether the file ended within an event. */
  public boolean isCut() {
    return cut;
  }

  /** What else was wrong, in words that quote nothing. */
  public Optional<String> damage() {
    if (restarted) {
      return Optional.of(
          "a second application starts on line " + lineNumber + ", and was not read");
    }
    return badLines == 0
        ? Optional.empty()
        : Optional.of(
            "line "
                + firstBadLine
                + " is not a valid event"
                + (badLines == 1 ? "" : ", nor are " + (badLines - 1) + " more"));
  }

  private boolean readLine(Lines lines) throws IOException {
    byte[] bytes = lines.buffer();
    int start = lines.start();
    int end = lines.end();
    while (end > start && Character.isWhitespace(bytes[end - 1])) {
      end--;
    }
    if (end == start) {
      return true;
    }
    EventType type = typeOf(bytes, start, end);
    if (type == null || type == EventType.OTHER) {
      return type != null && (!lines.isWhole() || bytes[end - 1] == '}');
    }
    if (lines.isWhole()) {
      TaskEnd usual = type == EventType.TASK_END ? scanner.read(bytes, start, end) : null;
      if (usual != null) {
        application.taskEnded(usual);
        return true;
      }
      if (type == EventType.STAGE_COMPLETED) {
        start = emptied(bytes, start, end, "\"RDD Info\":[", "],\"Parent IDs\":");
      } else if (type == EventType.JOB_START && !application.needsStagesOfJob()) {
        start = emptied(bytes, start, end, "\"Stage Infos\":[", "],\"Stage IDs\":");
      }
    }
    try (JsonParser json =
        lines.isWhole()
            ? JSON.createParser(bytes, start, end - start)
            : JSON.createParser(lines.stream())) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      if (type == EventType.TASK_END) {
        application.taskEnded(TaskEnd.read(json));
      } else if (type == EventType.APPLICATION_START && application.hasStart()) {
        restarted = true;
      } else {
        application.add(type, EventFields.read(json, application.wanted(type)));
      }
      return json.nextToken() == null;
    } catch (StreamConstraintsException e) {
      // A plan may really be that long. Its jobs then count as code that cannot be seen.
      return type == EventType.QUERY_START || type == EventType.PLAN_UPDATE;
    } catch (JsonProcessingException | CharConversionException e) {
      return false;
    }
  }

  private static @Nullable EventType typeOf(byte[] bytes, int start, int end) {
    int name = start + USUAL_START.length;
    int quote =
        Bytes.startsWith(bytes, start, end, USUAL_START)
            ? Bytes.indexOf(bytes, name, end, '"')
            : -1;
    if (quote >= 0) {
      return EventType.named(new String(bytes, name, quote - name, ISO_8859_1));
    }
    Matcher event = EVENT.matcher(new String(bytes, start, end - start, ISO_8859_1));
    return event.find() ? EventType.named(event.group(1)) : null;
  }

  /**
   * Spares the parser a long array that is not wanted: moves what precedes it up to its closing
   * bracket, and returns the line's new start. Neither mark can be within a text, where its quotes
   * would be escaped.
   */
  private static int emptied(byte[] bytes, int start, int end, String opening, String closing) {
    int from = Bytes.indexOf(bytes, start, end, opening.getBytes(UTF_8));
    int to = from < 0 ? -1 : Bytes.indexOf(bytes, from, end, closing.getBytes(UTF_8));
    if (to < 0) {
      return start;
    }
    int kept = from + opening.length() - start;
    System.arraycopy(bytes, start, bytes, to - kept, kept);
    return to - kept;
  }
}
