package io.jobfit.mapreduce.conf;

import static javax.xml.stream.XMLStreamConstants.COMMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import io.jobfit.mapreduce.history.DamageException;
import io.jobfit.mapreduce.run.JobConf.Entry;
import io.jobfit.mapreduce.run.JobConf.ValueSource;
import io.jobfit.mapreduce.run.KeptKeys;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads Hadoop's configuration XML. It follows no DTD, entity or include. */
public final class ConfReader {
  /** A larger file is parsed as it comes, and not held whole. */
  private static final int MOST_PLAIN_BYTES = 8 << 20;

  private ConfReader() {}

  /**
   * Reads a whole configuration.
   *
   * @throws DamageException if the stream holds anything else
   */
  public static RawConf read(InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(MOST_PLAIN_BYTES);
    RawConf plain = bytes.length < MOST_PLAIN_BYTES ? PlainXml.read(bytes) : null;
    return plain != null
        ? plain
        : parse(new SequenceInputStream(new ByteArrayInputStream(bytes), stream));
  }

  static RawConf parse(InputStream stream) throws IOException {
    return Xml.read(stream, "configuration", ConfReader::properties);
  }

  /** Adds the one property that is the whole stream. */
  static void readProperty(InputStream stream, Map<String, Entry> entries) throws IOException {
    Xml.read(
        stream,
        "configuration",
        xml -> {
          xml.nextTag();
          property(xml, entries);
          return xml.next();
        });
  }

  private static RawConf properties(XMLStreamReader xml)
      throws XMLStreamException, DamageException {
    Map<String, Entry> entries = new HashMap<>(2048);
    boolean rooted = false;
    while (xml.hasNext()) {
      if (xml.next() != START_ELEMENT) {
        continue;
      }
      String element = xml.getLocalName();
      if (!rooted && !element.equals("configuration")) {
        throw new DamageException("not a Hadoop configuration: the root is not <configuration>");
      }
      rooted = true;
      if (element.equals("property")) {
        property(xml, entries);
      } else if (element.equals("include") || element.endsWith(":include")) {
        throw new DamageException(
            "the configuration includes another file, which is not followed; give it whole");
      }
    }
    return new RawConf(entries);
  }

  private static void property(XMLStreamReader xml, Map<String, Entry> entries)
      throws XMLStreamException {
    String name = xml.getAttributeValue(null, "name");
    String value = xml.getAttributeValue(null, "value");
    boolean isFinal = "true".equals(xml.getAttributeValue(null, "final"));
    List<String> sources = new ArrayList<>();
    for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
      if (event == COMMENT && xml.getText().startsWith("Loaded from ")) {
        sources.add(xml.getText().substring("Loaded from ".length()).strip());
      } else if (event == START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "name" -> name = xml.getElementText().strip();
          case "value" -> value = xml.getElementText();
          case "final" -> isFinal = xml.getElementText().strip().equals("true");
          case "source" -> {
            if (name == null || KeptKeys.contains(name)) {
              sources.add(xml.getElementText().strip());
            } else {
              skipElement(xml);
            }
          }
          default -> skipElement(xml);
        }
      }
    }
    if (name != null && value != null) {
      add(entries, name, value, sources, isFinal);
    }
  }

  static void add(
      Map<String, Entry> entries,
      String name,
      String value,
      List<String> sources,
      boolean isFinal) {
    if (!value.isEmpty()) {
      entries.merge(
          name,
          new Entry(value, source(sources), isFinal),
          (earlier, later) -> earlier.isFinal() ? earlier : later);
    }
  }

  private static void skipElement(XMLStreamReader xml) throws XMLStreamException {
    int depth = 1;
    while (depth > 0) {
      int event = xml.next();
      depth += event == START_ELEMENT ? 1 : event == END_ELEMENT ? -1 : 0;
    }
  }

  /** Hadoop lists every file that a value has passed through. All pass through job.xml. */
  private static ValueSource source(List<String> sources) {
    ValueSource found = ValueSource.UNKNOWN;
    for (String source : sources) {
      // Hive loads its defaults from a stream of this class.
      if (source.endsWith("-default.xml") || source.contains("LoopingByteArrayInputStream")) {
        return ValueSource.DEFAULT;
      }
      if (source.endsWith("-site.xml")) {
        return ValueSource.SITE;
      }
      // Hadoop 2 misspells it.
      if (source.matches("programm?atically")) {
        found = ValueSource.CODE;
      } else if (found != ValueSource.CODE
          && !source.endsWith("job.xml")
          && !source.equalsIgnoreCase("unknown")) {
        found = ValueSource.JOB;
      }
    }
    return found;
  }
}
