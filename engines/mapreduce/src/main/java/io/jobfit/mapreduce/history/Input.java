package io.jobfit.mapreduce.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.StringUtils;

/** A stream that gives lines of a bounded length, and bytes too: binary history has both. */
final class Input extends BufferedInputStream {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private ByteBuffer line = ByteBuffer.allocate(0);
  private long lineNumber;
  private boolean lineEnded;

  Input(InputStream source) {
    super(source, 1 << 16);
  }

  /** Avro asks byte by byte, and a lock for each would be a third of its time. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // For one thread.
  public int read() throws IOException {
    return pos < count ? buf[pos++] & 0xFF : super.read();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length > count - pos) {
      return super.read(target, offset, length);
    }
    System.arraycopy(buf, pos, target, offset, length);
    pos += length;
    return length;
  }

  /** Moves to the next line, which is valid until the next read. False at the end of the file. */
  boolean nextLine() throws IOException {
    bytes.reset();
    lineEnded = false;
    lineNumber++;
    while (!lineEnded && !atEnd()) {
      int start = pos;
      int end = lineBreakIn(buf, start, count);
      lineEnded = end < count;
      pos = lineEnded ? end + 1 : end;
      if (lineEnded && bytes.size() == 0) {
        line = ByteBuffer.wrap(buf, start, end - start);
        return true;
      }
      bytes.write(buf, start, end - start);
      if (bytes.size() > ReadLimits.EVENT_BYTES) {
        throw ReadLimits.passed("bytes in a line", ReadLimits.EVENT_BYTES);
      }
    }
    line = ByteBuffer.wrap(bytes.toByteArray());
    return lineEnded || bytes.size() > 0;
  }

  private static int lineBreakIn(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Without the spaces around it, or the byte-order mark with which a joined file may begin. */
  String line() {
    return StringUtils.strip(
        new String(line.array(), line.position(), line.remaining(), UTF_8), " \t\r\ufeff");
  }

  ByteBuffer lineBytes() {
    return line;
  }

  /** Whether a line break followed the line. */
  boolean lineEnded() {
    return lineEnded;
  }

  long lineNumber() {
    return lineNumber;
  }

  /** The next bytes as text, or as many as are left. Nothing is consumed. */
  String peek(int length) throws IOException {
    mark(length);
    String next = new String(readNBytes(length), UTF_8);
    reset();
    return next;
  }

  boolean atEnd() throws IOException {
    return pos == count && peek(1).isEmpty();
  }
}
