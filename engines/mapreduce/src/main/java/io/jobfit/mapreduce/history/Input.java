package io.jobfit.mapreduce.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A buffer that gives lines without copying them, and bytes too: binary history has both. */
final class Input extends InputStream {
  private final InputStream source;
  private byte[] buffer = new byte[ReadLimits.PREAMBLE_BYTES];
  private int position;
  private int limit;
  private int lineStart;
  private int lineEnd;
  private long lineNumber;
  private boolean lineEnded;

  Input(InputStream source) {
    this.source = source;
  }

  /** Moves to the next line, which is valid until the next read. False at the end of the file. */
  boolean nextLine() throws IOException {
    int length = 0;
    do {
      int at = position + length;
      while (at < limit && buffer[at] != '\n') {
        at++;
      }
      length = at - position;
      lineEnded = at < limit;
    } while (!lineEnded && fill());
    lineStart = position;
    lineEnd = position + length;
    position = lineEnded ? lineEnd + 1 : lineEnd;
    while (lineStart < lineEnd && isSpace(buffer[lineStart])) {
      lineStart++;
    }
    if (lineStartsWith("\u00ef\u00bb\u00bf")) {
      lineStart += 3; // A byte-order mark.
    }
    while (lineStart < lineEnd && isSpace(buffer[lineEnd - 1])) {
      lineEnd--;
    }
    lineNumber++;
    return lineEnded || length > 0;
  }

  /** The line, without the spaces around it. */
  String line() {
    return new String(buffer, lineStart, lineLength(), UTF_8);
  }

  boolean lineStartsWith(String prefix) {
    return matches(prefix, lineStart, lineEnd);
  }

  boolean lineIs(String text) {
    return lineLength() == text.length() && lineStartsWith(text);
  }

  /** Whether a line break followed the line. */
  boolean lineEnded() {
    return lineEnded;
  }

  long lineNumber() {
    return lineNumber;
  }

  byte[] buffer() {
    return buffer;
  }

  int lineStart() {
    return lineStart;
  }

  int lineLength() {
    return lineEnd - lineStart;
  }

  /** Whether these bytes come next. Nothing is consumed. */
  boolean comesNext(String prefix) throws IOException {
    while (limit - position < prefix.length()) {
      if (!fill()) {
        return false;
      }
    }
    return matches(prefix, position, limit);
  }

  boolean atEnd() throws IOException {
    return position == limit && !fill();
  }

  @Override
  public int read() throws IOException {
    return atEnd() ? -1 : buffer[position++] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length > 0 && atEnd()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  @Override
  public long skip(long length) throws IOException {
    int count = atEnd() ? 0 : (int) Math.min(length, limit - position);
    position += count;
    return count;
  }

  private boolean matches(String prefix, int from, int to) {
    if (to - from < prefix.length()) {
      return false;
    }
    for (int i = 0; i < prefix.length(); i++) {
      if ((buffer[from + i] & 0xff) != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private boolean fill() throws IOException {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
    } else if (limit == buffer.length) {
      if (limit >= ReadLimits.EVENT_BYTES) {
        throw ReadLimits.passed("bytes in a line", ReadLimits.EVENT_BYTES);
      }
      buffer = Arrays.copyOf(buffer, limit * 2);
    }
    int count = source.read(buffer, limit, buffer.length - limit);
    limit += Math.max(count, 0);
    return count > 0;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || b == '\r';
  }
}
