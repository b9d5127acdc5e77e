package io.jobfit.mapreduce.starfish;

import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Flow;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.TaskProfile;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes a profile in Starfish's nested form. A field that the Elastisizer's tables lack is an
 * {@code extra} element, and one that was not measured has an {@code origin}.
 */
public final class ProfileWriter {
  private final XMLStreamWriter xml;
  private int depth;

  private ProfileWriter(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String write(JobProfile profile) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      new ProfileWriter(xml).job(profile);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    }
    return text + "\n";
  }

  private void job(JobProfile profile) throws XMLStreamException {
    TaskProfile reduce = profile.reduce();
    open("job_profile");
    attribute("id", profile.jobId());
    attribute("num_mappers", profile.maps().stream().mapToInt(TaskProfile::tasks).sum());
    attribute("num_reducers", reduce == null ? 0 : reduce.tasks());
    open("inputs");
    for (TaskProfile map : profile.maps()) {
      newLine();
      xml.writeStartElement("input");
      xml.writeCharacters(map.input());
      xml.writeEndElement();
    }
    close();
    for (int input = 0; input < profile.maps().size(); input++) {
      open("map_profile");
      attribute("id", "map_" + input + "_" + profile.jobId());
      attribute("input_index", input);
      side(profile.maps().get(input));
    }
    if (reduce != null) {
      open("reduce_profile");
      attribute("id", "reduce_" + profile.jobId());
      side(reduce);
    }
    close();
  }

  private void side(TaskProfile side) throws XMLStreamException {
    attribute("num_tasks", side.tasks());
    if (side.profiledTasks() > 0) {
      attribute("profiled_tasks", side.profiledTasks());
    }
    section("counter", side.dataflow(), oneOf(Flow.values()));
    section("statistic", side.statistics(), name -> true);
    section("cost_factor", side.costFactors(), name -> name != CostFactor.SEGMENT_COST);
    section("timing", side.timings(), oneOf(Phase.values()).or("SORT"::equals));
    fields("spread", side.spread(), name -> true, true);
    close();
  }

  private static Predicate<String> oneOf(Enum<?>[] names) {
    return key -> Arrays.stream(names).anyMatch(name -> name.name().equals(key));
  }

  private <K> void section(String kind, Map<K, Field> fields, Predicate<K> inTables)
      throws XMLStreamException {
    open(kind + "s");
    fields(kind, fields, inTables, false);
    close();
    fields(kind, fields, inTables.negate(), true);
  }

  private <K> void fields(String kind, Map<K, Field> fields, Predicate<K> chosen, boolean extra)
      throws XMLStreamException {
    for (Map.Entry<K, Field> entry : fields.entrySet()) {
      if (chosen.test(entry.getKey())) {
        Field field = entry.getValue();
        newLine();
        xml.writeEmptyElement(extra ? "extra" : kind);
        if (extra) {
          attribute("kind", kind);
        }
        attribute("key", entry.getKey());
        attribute("value", BigDecimal.valueOf(field.value()).stripTrailingZeros().toPlainString());
        if (field.origin() != Origin.MEASURED) {
          attribute("origin", field.origin().name().toLowerCase(Locale.ROOT));
        }
      }
    }
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, value.toString());
  }

  private void open(String element) throws XMLStreamException {
    newLine();
    xml.writeStartElement(element);
    depth++;
  }

  private void close() throws XMLStreamException {
    depth--;
    newLine();
    xml.writeEndElement();
  }

  private void newLine() throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
  }
}
