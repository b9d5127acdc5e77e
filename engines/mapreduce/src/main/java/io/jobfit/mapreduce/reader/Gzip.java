package io.jobfit.mapreduce.reader;

import io.jobfit.mapreduce.history.DamageException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** Decompresses what is gzip by content, and refuses what swells as no history does. */
final class Gzip extends GZIPInputStream {
  private static final int MAX_RATIO = 500;
  private static final long FREE_BYTES = 64L << 20;

  private long compressed;
  private long plain;

  private Gzip(InputStream source) throws IOException {
    super(source, 1 << 14);
  }

  /** The plain content, after any byte-order mark. The caller still closes the source. */
  static InputStream unwrap(InputStream source) throws IOException {
    BufferedInputStream buffered = new BufferedInputStream(source);
    buffered.mark(2);
    boolean gzip = buffered.read() == 0x1f && buffered.read() == 0x8b;
    buffered.reset();
    return BOMInputStream.builder().setInputStream(gzip ? new Gzip(buffered) : buffered).get();
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    compressed += len;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = super.read(target, offset, length);
    plain += Math.max(count, 0);
    if (plain > FREE_BYTES && plain > compressed * MAX_RATIO) {
      throw new DamageException("over the limit of " + MAX_RATIO + " to 1 for gzip");
    }
    return count;
  }
}
