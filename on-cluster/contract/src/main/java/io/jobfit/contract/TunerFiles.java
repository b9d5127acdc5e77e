package io.jobfit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Where the tuner finds its advice.
 *
 * <p>A published folder has a header, and parts with a line for each entry. Each file ends in a
 * line with the checksum of all before it, so that one that is cut short or changed is never
 * believed. In HBase the same lines are cells.
 */
public final class TunerFiles {
  /** Beside the published folders, this names the latest. */
  public static final String LATEST = "LATEST";

  /** Has the header's line, and then the number of parts. */
  public static final String HEADER = "tuner/header";

  /** The row of {@code jobfit:meta} that has the header, without the zero that ends each key. */
  public static final String HEADER_ROW = "tuner";

  /**
   * The column of {@code jobfit:recommendations} that has the entry. Its row is subject and
   * cluster.
   */
  public static final String ENTRY_COLUMN = "tuner";

  private TunerFiles() {}

  public static String part(int number) {
    return "tuner/advice-" + number;
  }

  /** Java's specification fixes a string's hash, so every release looks in the same place. */
  public static int partOf(String unitKey, int parts) {
    return Math.floorMod(unitKey.hashCode(), parts);
  }

  public static byte[] sealed(List<String> lines) {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line).append('\n'));
    return (text + seal(text.toString())).getBytes(UTF_8);
  }

  /** Throws an {@link IllegalArgumentException} if the file is damaged. */
  public static List<String> lines(byte[] file) {
    String text = new String(file, UTF_8);
    String body = text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1);
    if (!text.equals(body + seal(body))) {
      throw new IllegalArgumentException("its checksum is wrong");
    }
    return body.isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(body.substring(0, body.length() - 1).split("\n", -1));
  }

  private static String seal(String body) {
    CRC32 crc = new CRC32();
    crc.update(body.getBytes(UTF_8));
    return "crc32=" + Long.toHexString(crc.getValue()) + "\n";
  }
}
