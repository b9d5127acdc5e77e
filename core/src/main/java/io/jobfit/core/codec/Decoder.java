package io.jobfit.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Encoder} wrote. No length is trusted to size an allocation. */
public final class Decoder {
  private final ByteBuffer in;
  private final int version;
  private final List<String> texts = new ArrayList<>();

  public interface FieldReader<T> {
    T read(Decoder in) throws IOException;
  }

  /** Reading past the end throws {@code BufferUnderflowException}. */
  Decoder(ByteBuffer in, int version) {
    this.in = in;
    this.version = version;
  }

  /** The layout that the value was written in. */
  public int version() {
    return version;
  }

  /** Every text that has been read. */
  public List<String> texts() {
    return texts;
  }

  public long number() throws IOException {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = in.get() & 0xFF;
      zigzag |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new IOException("a number is too long");
  }

  public int integer() throws IOException {
    return Math.toIntExact(number());
  }

  public double real() {
    return in.getDouble();
  }

  public boolean flag() {
    return in.get() != 0;
  }

  public String text() throws IOException {
    int length = integer();
    if (length < -texts.size()) {
      throw new IOException("a text refers to one that never came");
    }
    if (length < 0) {
      return texts.get(-length - 1);
    }
    String text = new String(bytes(length), UTF_8);
    texts.add(text);
    return text;
  }

  public <E extends Enum<E>> E name(Class<E> type) throws IOException {
    return Enum.valueOf(type, text());
  }

  public Encoded encoded() throws IOException {
    return new Encoded(bytes(integer()));
  }

  public <T> T nested(Codec<? extends T> codec) throws IOException {
    return codec.decode(bytes(integer()));
  }

  public <T> @Nullable T optional(FieldReader<T> reader) throws IOException {
    return flag() ? reader.read(this) : null;
  }

  public <T> List<T> list(FieldReader<T> reader) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = integer(); left > 0; left--) {
      values.add(reader.read(this));
    }
    return values;
  }

  public <K, V> Map<K, V> map(FieldReader<K> keys, FieldReader<V> values) throws IOException {
    Map<K, V> entries = new LinkedHashMap<>();
    for (int left = integer(); left > 0; left--) {
      entries.put(keys.read(this), values.read(this));
    }
    return entries;
  }

  private byte[] bytes(int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
