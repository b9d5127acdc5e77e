package io.jobfit.spark.reader;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import io.jobfit.spark.events.BlockStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * A file as UTF-8, whatever its name: Spark's four codecs, gzip and UTF-16 are told by their first
 * bytes. Where its data is damaged it just ends, so that all before that is read.
 */
final class LogText extends InputStream {
  static final int HEAD_BYTES = 8192;

  private static final int BUFFER_BYTES = 1 << 15;
  private static final int MOST_LAYERS = 4;
  private static final int LZ4_SEED = 0x9747b28c;
  private static final int SNAPPY_HEADER_BYTES = 16;
  private static final int MOST_SNAPPY_BLOCK_BYTES = 32 << 20;

  private final WatchedStream file;
  private InputStream text;
  private String codec = "";

  private boolean broken;

  /**
   * @throws IOException only if the file system refuses, here and in every other method
   */
  LogText(InputStream file) throws IOException {
    this.file = new WatchedStream(file);
    this.text = this.file;
    try {
      for (int layers = 0; layers < MOST_LAYERS && unwrap(); layers++) {}
    } catch (IOException | RuntimeException e) {
      fail();
    }
  }

  private boolean unwrap() throws IOException {
    PushbackInputStream in = new PushbackInputStream(text, HEAD_BYTES);
    text = in;
    byte[] first = in.readNBytes(8);
    in.unread(first);
    String magic = HexFormat.of().formatHex(first);
    if (magic.startsWith("28b52ffd")) {
      codec = "zstd";
      text = new ZstdInputStreamNoFinalizer(in);
    } else if (magic.equals("4c5a34426c6f636b")) {
      codec = "lz4";
      // The native and unsafe decoders trust their input.
      text =
          new LZ4BlockInputStream(
              in,
              LZ4Factory.safeInstance().fastDecompressor(),
              XXHashFactory.fastestJavaInstance().newStreamingHash32(LZ4_SEED).asChecksum(),
              false);
    } else if (magic.equals("82534e4150505900")) {
      codec = "snappy";
      text = snappy(in);
    } else if (magic.startsWith("5a5600") || magic.startsWith("5a5601")) {
      codec = "lzf";
      text = new LZFInputStream(ChunkDecoderFactory.safeInstance(), in);
    } else if (magic.startsWith("1f8b")) {
      codec = "gzip";
      text = new GZIPInputStream(alwaysAvailable(in), BUFFER_BYTES);
    } else if (magic.startsWith("fffe") || magic.startsWith("feff")) {
      text = utf8(new InputStreamReader(in, UTF_16));
    } else if (magic.startsWith("7b002200")) {
      text = utf8(new InputStreamReader(in, UTF_16LE));
    } else {
      return false;
    }
    return true;
  }

  /** The JDK looks for a further member of a gzip file only if bytes are available. */
  private static InputStream alwaysAvailable(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int available() {
        return 1;
      }
    };
  }

  /** Snappy's own stream allocates whatever length a damaged block claims. */
  private static InputStream snappy(InputStream source) throws IOException {
    source.skipNBytes(SNAPPY_HEADER_BYTES);
    return new BlockStream() {
      @Override
      protected @Nullable ByteBuffer nextBlock() throws IOException {
        byte[] length = source.readNBytes(Integer.BYTES);
        if (length.length == 0) {
          return null;
        }
        byte[] block = source.readNBytes(checked(ByteBuffer.wrap(length).getInt()));
        byte[] plain = new byte[checked(Snappy.uncompressedLength(block))];
        return ByteBuffer.wrap(plain, 0, Snappy.uncompress(block, 0, block.length, plain, 0));
      }

      private int checked(int bytes) throws IOException {
        if (bytes < 0 || bytes > MOST_SNAPPY_BLOCK_BYTES) {
          throw new IOException("a block is too long");
        }
        return bytes;
      }
    };
  }

  private static InputStream utf8(Reader reader) {
    return new BlockStream() {
      private final char[] chars = new char[BUFFER_BYTES + 1];

      @Override
      protected @Nullable ByteBuffer nextBlock() throws IOException {
        int count = reader.read(chars, 0, BUFFER_BYTES);
        if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
          count += Math.max(0, reader.read(chars, count, 1));
        }
        return count < 0 ? null : ByteBuffer.wrap(new String(chars, 0, count).getBytes(UTF_8));
      }
    };
  }

  /** The first bytes, which will still be read. */
  byte[] head() throws IOException {
    byte[] head = readNBytes(HEAD_BYTES);
    text = new SequenceInputStream(new ByteArrayInputStream(head), text);
    return head;
  }

  /** Why the text ended early, if it did. */
  Optional<String> damage() {
    return broken
        ? Optional.of(
            "the " + (codec.isEmpty() ? "" : codec + " ") + "data is cut short or corrupt")
        : Optional.empty();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    try {
      return text.read(target, offset, length);
    } catch (IOException | RuntimeException e) {
      fail();
      return -1;
    }
  }

  private void fail() throws IOException {
    close();
    text = InputStream.nullInputStream();
    file.throwIfRefused();
    broken = true;
  }

  /** Frees the codec's memory. Whoever opened the file closes it. */
  @Override
  public void close() throws IOException {
    text.close();
  }
}
