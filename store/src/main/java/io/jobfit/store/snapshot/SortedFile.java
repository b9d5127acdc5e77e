package io.jobfit.store.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.store.fs.HadoopPaths;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.file.tfile.TFile;

/** Values by keys that may repeat, in Hadoop's TFile. The values are compressed already. */
public final class SortedFile {
  /** TFile's own order. */
  public static final Comparator<String> KEY_ORDER =
      Comparator.comparing((String key) -> key.getBytes(UTF_8), Arrays::compareUnsigned);

  private static final int BLOCK_BYTES = 16 << 10;

  /** Reading the site files would slow every question. */
  private static final Configuration DEFAULTS = new Configuration(false);

  private SortedFile() {}

  /** The keys from one to another, with both. */
  public record KeyRange(String first, String last) {
    static final KeyRange ALL = startingWith("");

    static KeyRange only(String key) {
      return new KeyRange(key, key);
    }

    public static KeyRange startingWith(String prefix) {
      return new KeyRange(prefix, prefix + Character.toString(Character.MAX_CODE_POINT));
    }
  }

  /** Takes keys in {@link #KEY_ORDER}. Closing it leaves the stream open. */
  public static final class Writer implements Closeable {
    private final TFile.Writer file;

    public Writer(FSDataOutputStream out) throws IOException {
      file =
          new TFile.Writer(
              out, BLOCK_BYTES, TFile.COMPRESSION_NONE, TFile.COMPARATOR_MEMCMP, DEFAULTS);
    }

    public void append(String key, byte[] value) throws IOException {
      file.append(key.getBytes(UTF_8), value);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  static List<Map.Entry<String, byte[]>> read(
      FileSystem files, Path path, long length, Collection<KeyRange> ranges) throws IOException {
    List<Map.Entry<String, byte[]>> found = new ArrayList<>();
    try (FSDataInputStream in = files.open(path);
        TFile.Reader reader = new TFile.Reader(in, length, DEFAULTS);
        TFile.Reader.Scanner scanner = reader.createScanner()) {
      for (KeyRange range :
          ranges.stream().sorted(Comparator.comparing(KeyRange::first, KEY_ORDER)).toList()) {
        byte[] last = range.last().getBytes(UTF_8);
        for (scanner.lowerBound(range.first().getBytes(UTF_8));
            !scanner.atEnd() && scanner.entry().compareTo(last) <= 0;
            scanner.advance()) {
          TFile.Reader.Scanner.Entry entry = scanner.entry();
          byte[] key = new byte[entry.getKeyLength()];
          byte[] value = new byte[entry.getValueLength()];
          entry.getKey(key);
          entry.getValue(value);
          found.add(Map.entry(new String(key, UTF_8), value));
        }
      }
    } catch (FileNotFoundException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new IOException(
          "%s is damaged or out of reach: %s".formatted(HadoopPaths.text(path), e), e);
    }
    return found;
  }
}
