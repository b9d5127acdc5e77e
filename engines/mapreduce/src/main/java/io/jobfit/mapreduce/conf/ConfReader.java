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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;

/** Reads Hadoop's configuration XML. It follows no DTD, entity or include. */
public final class ConfReader {
  private static final int MAX_BYTES = 64 << 20;

  private ConfReader() {}

  /**
   * Reads a whole configuration.
   *
   * @throws DamageException if the stream holds anything else
   */
  public static RawConf read(InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new DamageException("over the limit of " + MAX_BYTES + " bytes in a configuration");
    }
    RawConf plain = PlainXml.read(bytes);
    return plain != null ? plain : parse(new ByteArrayInputStream(bytes));
  }

  static RawConf parse(InputStream stream) throws IOException {
    return Xml.read(stream, "configuration", ConfReader::properties);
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
        sources.add(xml.getText().substring("Loaded from ".length()));
      } else if (event == START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "name" -> name = xml.getElementText().strip();
          case "value" -> value = xml.getElementText();
          case "final" -> isFinal = xml.getElementText().strip().equals("true");
          case "source" -> {
            String source = xml.getElementText();
            if (name == null || KeptKeys.contains(name)) {
              sources.add(source);
            }
          }
          default -> ((XMLStreamReader2) xml).skipElement();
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

  /** Hadoop lists every file that a value has passed through. All pass through job.xml. */
  private static ValueSource source(List<String> sources) {
    ValueSource found = ValueSource.UNKNOWN;
    for (String padded : sources) {
      String source = padded.strip();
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
