package io.jobfit.mapreduce.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jobfit.mapreduce.run.JobConf.Entry;
import io.jobfit.mapreduce.run.KeptKeys;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a configuration exactly as Hadoop writes it, in a third of an XML parser's time. A property
 * that has anything but plain ASCII goes to that parser, and so does any document in doubt.
 */
final class PlainXml {
  private static final Pattern PROLOG =
      Pattern.compile(
          "<\\?xml version=\"1\\.0\" encoding=\"UTF-8\"( standalone=\"no\")?\\?>[ \n"
              + "]*<configuration>");
  private static final int PROLOG_BYTES = 100;
  private static final int MOST_ODD_PROPERTIES = 100;
  private static final byte[] PROPERTY = ascii("<property>");
  private static final byte[] NAME = ascii("<property><name>");
  private static final byte[] VALUE = ascii("</name><value>");
  private static final byte[] END_VALUE = ascii("</value>");
  private static final byte[] NO_VALUE = ascii("</name><value/>");
  private static final byte[] FINAL = ascii("<final>true</final>");
  private static final byte[] NOT_FINAL = ascii("<final>false</final>");
  private static final byte[] SOURCE = ascii("<source>");
  private static final byte[] END_SOURCE = ascii("</source>");
  private static final byte[] END_PROPERTY = ascii("</property>");
  private static final byte[] END = ascii("</configuration>");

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
    Matcher prolog =
        PROLOG.matcher(new String(bytes, 0, Math.min(bytes.length, PROLOG_BYTES), ISO_8859_1));
    if (!prolog.lookingAt()) {
      return null;
    }
    at = prolog.end();
    int odd = 0;
    for (skipSpace(); !take(END); skipSpace()) {
      int start = at;
      if (!plainProperty() && (++odd > MOST_ODD_PROPERTIES || !parsedProperty(start))) {
        return null;
      }
    }
    skipSpace();
    return at == bytes.length ? new RawConf(entries) : null;
  }

  private boolean plainProperty() {
    if (!take(NAME)) {
      return false;
    }
    String name = text().strip();
    String value = "";
    if (!take(NO_VALUE)) {
      if (!take(VALUE)) {
        return false;
      }
      value = text();
      if (!take(END_VALUE)) {
        return false;
      }
    }
    boolean isFinal = !take(NOT_FINAL) && take(FINAL);
    List<String> sources = KeptKeys.contains(name) ? new ArrayList<>() : null;
    while (take(SOURCE)) {
      if (sources == null) {
        skipText();
      } else {
        sources.add(text().strip());
      }
      if (!take(END_SOURCE)) {
        return false;
      }
    }
    if (!take(END_PROPERTY)) {
      return false;
    }
    ConfReader.add(entries, name, value, sources == null ? List.of() : sources, isFinal);
    return true;
  }

  /** If the end that it finds lies in a comment or the like, the piece is not well-formed. */
  private boolean parsedProperty(int start) {
    at = start;
    if (!take(PROPERTY)) {
      return false;
    }
    while (at < bytes.length && !take(END_PROPERTY)) {
      at++;
    }
    try {
      ConfReader.readProperty(new ByteArrayInputStream(bytes, start, at - start), entries);
      return true;
    } catch (IOException notWellFormed) {
      return false;
    }
  }

  private String text() {
    int start = at;
    skipText();
    return new String(bytes, start, at - start, ISO_8859_1);
  }

  /** Up to anything that XML could take for more than itself. Other than ASCII is negative. */
  private void skipText() {
    int i = at;
    while (i < bytes.length
        && (bytes[i] > '>'
            || (bytes[i] >= ' ' && bytes[i] != '<' && bytes[i] != '>' && bytes[i] != '&'))) {
      i++;
    }
    at = i;
  }

  private void skipSpace() {
    while (at < bytes.length && (bytes[at] == '\n' || bytes[at] == ' ')) {
      at++;
    }
  }

  private boolean take(byte[] expected) {
    int end = at + expected.length;
    boolean found =
        end <= bytes.length && Arrays.equals(bytes, at, end, expected, 0, expected.length);
    at = found ? end : at;
    return found;
  }

  private static byte[] ascii(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
