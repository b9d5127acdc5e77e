package io.jobfit.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one value. {@link Decoder} is its mirror. */
public final class Encoder {

  private final Map<String, Integer> texts = new HashMap<>();
  private ByteBuffer out = ByteBuffer.allocate(1024);

  public interface FieldWriter<T> {
    void write(Encoder out, T value) throws IOException;
  }

  Encoder() {}

  /** A stream would take a lock for every byte. */
  private ByteBuffer withRoom(int bytes) {
    if (out.remaining() < bytes) {
      out = ByteBuffer.allocate(2 * out.capacity() + bytes).put(out.flip());
    }
    return out;
  }

  void writeTo(OutputStream stream) throws IOException {
    stream.write(out.array(), 0, out.position());
  }

  /** Zigzag, then seven bits to a byte, so that small numbers of either sign are short. */
  public Encoder number(long value) throws IOException {
    long rest = (value << 1) ^ (value >> 63);
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      withRoom(1).put((byte) (rest | 0x80));
    }
    withRoom(1).put((byte) rest);
    return this;
  }

  public Encoder real(double value) throws IOException {
    withRoom(Long.BYTES).putLong(Double.doubleToLongBits(value));
    return this;
  }

  public Encoder flag(boolean value) throws IOException {
    withRoom(1).put((byte) (value ? 1 : 0));
    return this;
  }

  /** The first time, its length and UTF-8. After that, minus its place among the texts. */
  public Encoder text(String value) throws IOException {
    Integer place = texts.putIfAbsent(value, texts.size() + 1);
    if (place != null) {
      return number(-place);
    }
    byte[] utf8 = value.getBytes(UTF_8);
    number(utf8.length);
    withRoom(utf8.length).put(utf8);
    return this;
  }

  public Encoder name(Enum<?> constant) throws IOException {
    return text(constant.name());
  }

  /** A value whose layout has a version of its own. */
  public <T> Encoder nested(Codec<T> codec, T value) throws IOException {
    return encoded(new Encoded(codec.encode(value)));
  }

  public <T> Encoder optional(@Nullable T value, FieldWriter<T> writer) throws IOException {
    flag(value != null);
    if (value != null) {
      writer.write(this, value);
    }
    return this;
  }

  public <T> Encoder list(Collection<T> values, FieldWriter<T> writer) throws IOException {
    number(values.size());
    for (T value : values) {
      writer.write(this, value);
    }
    return this;
  }

  public <K, V> Encoder map(Map<K, V> entries, FieldWriter<K> keys, FieldWriter<V> values)
      throws IOException {
    number(entries.size());
    for (Map.Entry<K, V> entry : entries.entrySet()) {
      keys.write(this, entry.getKey());
      values.write(this, entry.getValue());
    }
    return this;
  }

  /** A value that was encoded earlier. */
  public Encoder encoded(Encoded value) throws IOException {
    number(value.bytes().length);
    withRoom(value.bytes().length).put(value.bytes());
    return this;
  }
}
