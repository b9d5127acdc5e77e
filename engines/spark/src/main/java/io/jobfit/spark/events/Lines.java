package io.jobfit.spark.events;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into lines. A line that does not fit the buffer is read as a stream. */
final class Lines {
  private static final int FIRST_BYTES = 1 << 16;
  private static final int MOST_BYTES = 1 << 20;

  private final InputStream in;
  private byte[] buffer = new byte[FIRST_BYTES];
  private int start;
  private int end;
  private int next;
  private int limit;
  private boolean whole = true;
  private boolean terminated;

  Lines(InputStream in) {
    this.in = in;
  }

  /** Moves to the next line, if there is one. */
  boolean advance() throws IOException {
    while (!whole) {
      load();
    }
    return load();
  }

  /** Takes as much as fits of what comes before the next line feed. */
  private boolean load() throws IOException {
    start = next;
    int feed = lineFeed(start);
    while (feed < 0 && limit - start < MOST_BYTES) {
      if (limit == buffer.length) {
        makeRoom();
      }
      int count = in.read(buffer, limit, buffer.length - limit);
      if (count < 0) {
        break;
      }
      limit += count;
      feed = lineFeed(limit - count);
    }
    terminated = feed >= 0;
    end = terminated ? feed : limit;
    next = terminated ? feed + 1 : limit;
    whole = terminated || end - start < MOST_BYTES;
    return terminated || end > start;
  }

  private void makeRoom() {
    byte[] target =
        start < buffer.length / 2 && buffer.length < MOST_BYTES
            ? new byte[buffer.length * 2]
            : buffer;
    System.arraycopy(buffer, start, target, 0, limit - start);
    buffer = target;
    limit -= start;
    start = 0;
  }

  private int lineFeed(int from) {
    return Bytes.indexOf(buffer, from, limit, '\n');
  }

  byte[] buffer() {
    return buffer;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Whether the buffer has the line up to its end. */
  boolean isWhole() {
    return whole;
  }

  /** Whether the stream ended within the line. */
  boolean isCut() {
    return whole && !terminated;
  }

  /** The line, however long. */
  InputStream stream() {
    return new BlockStream() {
      private boolean begun;

      @Override
      protected @Nullable ByteBuffer nextBlock() throws IOException {
        if (begun && (whole || !load())) {
          return null;
        }
        begun = true;
        return ByteBuffer.wrap(buffer, start, end - start);
      }
    };
  }
}
