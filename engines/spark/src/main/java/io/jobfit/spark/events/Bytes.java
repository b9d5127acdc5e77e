package io.jobfit.spark.events;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in a line's bytes. */
final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private Bytes() {}

  /** Looks at eight bytes at a time: subtracting one from each borrows first at a zero. */
  static int indexOf(byte[] bytes, int from, int to, int wanted) {
    long pattern = ONES * wanted;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at) ^ pattern;
      long zeros = (word - ONES) & ~word & (ONES << 7);
      if (zeros != 0) {
        return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    for (; at < to; at++) {
      if (bytes[at] == wanted) {
        return at;
      }
    }
    return -1;
  }

  /** It is fast if the mark's first byte is rare. */
  static int indexOf(byte[] bytes, int from, int to, byte[] mark) {
    int at = indexOf(bytes, from, to, mark[0]);
    while (at >= 0 && !startsWith(bytes, at, to, mark)) {
      at = indexOf(bytes, at + 1, to, mark[0]);
    }
    return at;
  }

  static boolean startsWith(byte[] bytes, int from, int to, byte[] mark) {
    return from + mark.length <= to
        && Arrays.equals(bytes, from, from + mark.length, mark, 0, mark.length);
  }
}
