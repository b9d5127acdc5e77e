package io.jobfit.core.codec;

import io.jobfit.core.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Turns one kind of value into bytes and back. The bytes are a letter for the kind, the layout's
 * version, and the fields as a zlib stream, whose checksum shows damage.
 */
public final class Codec<T> {
  private static final int HEADER_BYTES = 2;

  private final String name;
  private final char letter;
  private final int version;
  private final Encoder.FieldWriter<T> writer;
  private final Decoder.FieldReader<T> reader;

  /** The letter must be one that no other kind has. */
  public Codec(
      String name,
      char letter,
      int version,
      Encoder.FieldWriter<T> writer,
      Decoder.FieldReader<T> reader) {
    this.name = name;
    this.letter = letter;
    this.version = version;
    this.writer = writer;
    this.reader = reader;
  }

  public byte[] encode(T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(letter);
    bytes.write(version);
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      Encoder fields = new Encoder();
      writer.write(fields, value);
      fields.writeTo(out);
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    return bytes.toByteArray();
  }

  /** Whether the bytes are of this kind. */
  public boolean wrote(byte[] bytes) {
    return bytes.length >= HEADER_BYTES && bytes[0] == letter;
  }

  /** Refuses bytes that are damaged, of another kind, or from a newer release. */
  public T decode(byte[] bytes) {
    return decode(bytes, reader);
  }

  /** Every text in a value, as it was stored. */
  public List<String> texts(byte[] bytes) {
    return decode(
        bytes,
        in -> {
          reader.read(in);
          return in.texts();
        });
  }

  /** The same value, in today's layout. */
  public byte[] rewrite(byte[] bytes) {
    return encode(decode(bytes));
  }

  private <R> R decode(byte[] bytes, Decoder.FieldReader<R> read) {
    if (!wrote(bytes)) {
      throw new BadInputException("A stored %s is damaged: it has no header.".formatted(name));
    }
    int written = Byte.toUnsignedInt(bytes[1]);
    if (written > version) {
      throw new BadInputException(
          "A stored %s has layout %d, and this jobfit reads up to %d. Use a newer jobfit."
              .formatted(name, written, version));
    }
    InputStream fields = new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES);
    try (InputStream inflating = new InflaterInputStream(fields)) {
      ByteBuffer in = ByteBuffer.wrap(inflating.readAllBytes());
      R value = read.read(new Decoder(in, written));
      if (in.hasRemaining()) {
        throw new IOException("bytes follow its last field");
      }
      return value;
    } catch (BufferUnderflowException e) {
      throw new BadInputException(
          "A stored %s is damaged: it ends before its last field".formatted(name), e);
    } catch (IOException | IllegalArgumentException | ArithmeticException e) {
      throw new BadInputException("A stored %s is damaged: %s".formatted(name, e.getMessage()), e);
    }
  }
}
