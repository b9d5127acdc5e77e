package io.jobfit.contract;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;

/** Tells apart Pig scripts of one shape, by the copy of the script that each of their jobs has. */
public final class PigScript {
  /** Older Pigs cut the copy short, at a place that moves when {@code SET} lines are added. */
  private static final int MOST_RELATIONS = 8;

  private static final int MOST_BYTES = 1 << 16;

  /** Literals and comments are matched only so that nothing inside them is. */
  private static final Pattern RELATION =
      Pattern.compile(
          "'[^'\\\\]*+(?:\\\\.[^'\\\\]*+)*+'|--[^\\n]*+|/\\*.*?\\*/"
              + "|\\b(\\w++)\\s*+=\\s*+(?:load\\s*+'([^']*+)'|(?:filter|foreach|group|cogroup|join"
              + "|order|distinct|limit|union|cross|stream|sample|rank|cube)\\b)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final Pattern OTHER_PROGRAM =
      Pattern.compile("(?i)\\bthrough\\b|\\busing\\s++streaming_\\w");

  private PigScript() {}

  /**
   * Whether it has a {@code STREAM}, or a function in CPython, given the value of {@code
   * pig.script}.
   */
  public static boolean startsProcesses(String encoded) {
    return !encoded.isEmpty() && OTHER_PROGRAM.matcher(decode(encoded)).find();
  }

  /**
   * The first aliases and what they load, given the value of {@code pig.script}. No setting,
   * comment, constant or output path is part of it. Empty if there is no script to read.
   */
  static String outline(String encoded) {
    StringBuilder outline = new StringBuilder();
    Matcher found = RELATION.matcher(decode(encoded));
    int relations = 0;
    while (relations < MOST_RELATIONS && found.find()) {
      if (found.group(1) != null) {
        String loaded = found.group(2) == null ? "" : input(found.group(2));
        outline.append(found.group(1)).append('=').append(loaded).append('\n');
        relations++;
      }
    }
    return outline.toString();
  }

  /** An input path without its file system, dates and ids. */
  static String input(String path) {
    return Names.withoutDatesAndIds(path.replaceFirst("^\\w+://[^/]*", ""));
  }

  static String decode(String encoded) {
    byte[] bytes;
    try {
      bytes = Base64.getMimeDecoder().decode(encoded.replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
    try {
      return inflate(bytes);
    } catch (IOException plainText) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }

  /**
   * Newer Pigs deflate a serialized string. Its text is read as it lies, and no object is built.
   */
  private static String inflate(byte[] bytes) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      byte[] buffer = new byte[4096];
      for (int n = in.read(buffer); n > 0 && plain.size() < MOST_BYTES; n = in.read(buffer)) {
        plain.write(buffer, 0, n);
      }
    }
    // Four bytes open the stream. A tag follows, and a length of two bytes or of eight.
    byte[] stream = plain.toByteArray();
    int header = Math.min(stream.length, stream.length > 4 && stream[4] == 0x7c ? 13 : 7);
    return new String(stream, header, stream.length - header, StandardCharsets.UTF_8);
  }
}
