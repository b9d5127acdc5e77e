package io.jobfit.mapreduce.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jobfit.mapreduce.run.JobConf.Entry;
import io.jobfit.mapreduce.run.KeptKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ASCII configuration in exactly the form that Hadoop writes, and no other.
 *
 * <p>It is hand-written because reading must be 3 times as fast as Hadoop's parser, which uses
 * Woodstox too. With Woodstox alone {@code ReadingBenchmark} gives 2.2 times.
 */
final class PlainXml {
  private static final Pattern PROLOG =
      Pattern.compile(
          "<\\?xml version=\"1\\.0\" encoding=\"UTF-8\"( standalone=\"no\")?\\?>\\n"
              + "?<configuration>");
  private static final int PROLOG_BYTES = 100;
  private static final Pattern ESCAPED =
      Pattern.compile("(?:[^&]++|&(?:lt|gt|amp|quot|apos|#[1-9]\\d?);)*+");
  private static final byte[] NAME = "<property><name>".getBytes(ISO_8859_1);
  private static final byte[] NO_VALUE = "</name><value/>".getBytes(ISO_8859_1);
  private static final byte[] VALUE = "</name><value>".getBytes(ISO_8859_1);
  private static final byte[] END_VALUE = "</value>".getBytes(ISO_8859_1);
  private static final byte[] NOT_FINAL = "<final>false</final>".getBytes(ISO_8859_1);
  private static final byte[] FINAL = "<final>true</final>".getBytes(ISO_8859_1);
  private static final byte[] SOURCE = "<source>".getBytes(ISO_8859_1);
  private static final byte[] END_SOURCE = "</source>".getBytes(ISO_8859_1);
  private static final byte[] END_PROPERTY = "</property>".getBytes(ISO_8859_1);
  private static final byte[] END = "</configuration>".getBytes(ISO_8859_1);

  private final byte[] bytes;
  private final Map<String, Entry> entries = new HashMap<>(4096);
  private int at;

  private PlainXml(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Null if the document is not of that form. */
  static @Nullable RawConf read(byte[] document) {
    return new PlainXml(document).configuration();
  }

  private @Nullable RawConf configuration() {
    Matcher prolog = PROLOG.matcher(text(0, Math.min(bytes.length, PROLOG_BYTES)));
    if (!prolog.lookingAt()) {
      return null;
    }
    at = prolog.end();
    while (!take(END)) {
      if (!take('\n') && !take(' ') && !property()) {
        return null;
      }
    }
    return text(at, bytes.length).matches("\n*") ? new RawConf(entries) : null;
  }

  private boolean property() {
    if (!take(NAME)) {
      return false;
    }
    String name = text(at, skipText()).strip();
    String value = "";
    if (!take(NO_VALUE)) {
      value = take(VALUE) ? value() : null;
      if (value == null || !take(END_VALUE)) {
        return false;
      }
    }
    boolean isFinal = !take(NOT_FINAL) && take(FINAL);
    boolean kept = KeptKeys.contains(name);
    List<String> sources = new ArrayList<>();
    while (take(SOURCE)) {
      int start = at;
      skipText();
      if (kept) {
        sources.add(text(start, at));
      }
      if (!take(END_SOURCE)) {
        return false;
      }
    }
    ConfReader.add(entries, name, value, sources, isFinal);
    return take(END_PROPERTY);
  }

  /** Null if it has an entity that Hadoop does not write. */
  private @Nullable String value() {
    int start = at;
    int plainEnd = skipText();
    while (take('&')) {
      skipText();
    }
    String value = text(start, at);
    if (at == plainEnd) {
      return value;
    }
    return ESCAPED.matcher(value).matches() ? StringEscapeUtils.unescapeXml(value) : null;
  }

  private String text(int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  /** Up to anything that XML could take for more than itself. Other than ASCII is negative. */
  private int skipText() {
    int end = at;
    while (end < bytes.length && (bytes[end] > '>' || standsForItself(bytes[end]))) {
      end++;
    }
    at = end;
    return end;
  }

  private static boolean standsForItself(byte b) {
    return b >= ' ' ? b != '<' && b != '>' && b != '&' : b == '\n' || b == '\t';
  }

  private boolean take(char expected) {
    boolean found = at < bytes.length && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  private boolean take(byte[] expected) {
    int end = at + expected.length;
    boolean found =
        end <= bytes.length && Arrays.equals(bytes, at, end, expected, 0, expected.length);
    at = found ? end : at;
    return found;
  }
}
