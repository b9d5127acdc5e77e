package io.jobfit.mapreduce.conf;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.jobfit.mapreduce.history.DamageException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Parses XML within limits, and follows no DTD, entity or include. */
public final class Xml {
  private static final long MAX_CHARACTERS = 64L << 20;
  private static final int MAX_NESTING = 32;
  private static final XMLInputFactory XML = factory();

  /** Makes a value of a document. */
  public interface Parser<T> {
    T parse(XMLStreamReader xml) throws XMLStreamException, DamageException;
  }

  private Xml() {}

  /**
   * Reads one document.
   *
   * @param what names the kind of file in a reason
   * @throws DamageException if the fault is the document's
   */
  public static <T> T read(InputStream stream, String what, Parser<T> parser) throws IOException {
    try {
      XMLStreamReader xml = XML.createXMLStreamReader(stream);
      try {
        return parser.parse(xml);
      } finally {
        xml.close();
      }
    } catch (XMLStreamException e) {
      if (e.getCause() instanceof IOException cause
          && !(cause instanceof CharConversionException
              || cause instanceof UnsupportedEncodingException)) {
        throw cause; // The stream failed, and the file may be sound.
      }
      // The parser's own message quotes the file.
      Location where = e.getLocation();
      throw new DamageException(
          "the "
              + what
              + " is cut short, too large or not well-formed XML"
              + (where == null ? "" : " (line " + where.getLineNumber() + ")"));
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_CHARACTERS, MAX_CHARACTERS);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_NESTING);
    // Hadoop writes control characters, such as Hive's field delimiter, as XML 1.0 forbids.
    factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
    return factory;
  }
}
