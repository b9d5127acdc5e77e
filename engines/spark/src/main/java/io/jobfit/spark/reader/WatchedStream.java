package io.jobfit.spark.reader;

import io.jobfit.spark.events.BlockStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file, with a note of any failure that is the file system's and not that of what decodes it. */
final class WatchedStream extends BlockStream {
  private final InputStream file;
  private final byte[] buffer = new byte[1 << 15];
  private @Nullable IOException refusal;

  WatchedStream(InputStream file) {
    this.file = file;
  }

  void throwIfRefused() throws IOException {
    if (refusal != null) {
      throw refusal;
    }
  }

  @Override
  protected @Nullable ByteBuffer nextBlock() throws IOException {
    try {
      int count = file.read(buffer);
      return count < 0 ? null : ByteBuffer.wrap(buffer, 0, count);
    } catch (ZipException | EOFException ofItsArchive) {
      throw ofItsArchive;
    } catch (IOException e) {
      refusal = e;
      throw e;
    }
  }
}
