package io.jobfit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.run.RunKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.hbase.util.Bytes;

/** Row keys. Each text ends in a zero byte, so that no key is the start of another. */
public final class Keys {
  /** Job ids and paths grow with time. Unsalted, each night would write to one region. */
  static final int SALTS = 16;

  private Keys() {}

  static byte[] source(String cluster, String path) {
    return salted(texts(cluster, path));
  }

  static byte[] run(RunKey key) {
    return salted(texts(key.cluster(), key.jobId()));
  }

  static RunKey runOf(byte[] row) {
    List<String> parts = unsalted(row);
    return new RunKey(parts.get(0), parts.get(1));
  }

  static List<String> unsalted(byte[] row) {
    return parts(Arrays.copyOfRange(row, 1, row.length));
  }

  public static byte[] profile(String featureType, RunKey key) {
    return Bytes.add(texts(featureType), run(key));
  }

  public static RunKey runOfProfile(String featureType, byte[] row) {
    return runOf(Arrays.copyOfRange(row, texts(featureType).length, row.length));
  }

  public static List<String> parts(byte[] texts) {
    return List.of(new String(texts, 0, texts.length - 1, UTF_8).split("\0", -1));
  }

  public static byte[] texts(String... parts) {
    return (String.join("\0", parts) + "\0").getBytes(UTF_8);
  }

  private static byte[] salted(byte[] key) {
    return Bytes.add(new byte[] {salt(key)}, key);
  }

  private static byte salt(byte[] key) {
    CRC32 crc = new CRC32();
    crc.update(key);
    return (byte) (crc.getValue() % SALTS);
  }

  /** A salt as a hex digit, for within a key. */
  static String saltText(String key) {
    return Integer.toHexString(salt(texts(key)));
  }

  /** The keys that cut a salted table into so many even regions. */
  static byte[][] saltSplits(int regions) {
    byte[][] splits = new byte[regions - 1][];
    for (int i = 1; i < regions; i++) {
      splits[i - 1] = new byte[] {(byte) (i * SALTS / regions)};
    }
    return splits;
  }

  /** A family's key starts with its job's name, or with its engine and a hash. */
  static byte[][] familySplits() {
    return Stream.of("d", "hive-", "hive-4", "hive-8", "hive-c", "i", "m", "pig-8", "s")
        .map(Bytes::toBytes)
        .toArray(byte[][]::new);
  }
}
