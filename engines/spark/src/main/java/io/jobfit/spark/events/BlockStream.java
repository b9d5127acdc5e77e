package io.jobfit.spark.events;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream of what comes a block at a time. */
public abstract class BlockStream extends InputStream {
  private @Nullable ByteBuffer block = ByteBuffer.allocate(0);

  protected BlockStream() {}

  /** Null at the end. */
  protected abstract @Nullable ByteBuffer nextBlock() throws IOException;

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (block != null && !block.hasRemaining()) {
      block = nextBlock();
    }
    if (block == null) {
      return -1;
    }
    int count = Math.min(length, block.remaining());
    block.get(target, offset, count);
    return count;
  }
}
