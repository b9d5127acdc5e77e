package io.jobfit.testbed.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Writes binary history from the events of a recorded one, so that each has all of its real bulk.
 * An event is encoded once, with gaps for the values that vary.
 */
final class RecordedEvents {
  private final String schemaText;
  private final Schema schema;
  private final Map<String, GenericRecord> byType = new HashMap<>();
  private final Map<String, List<Segment>> templates = new ConcurrentHashMap<>();

  private interface Segment {
    void write(Map<String, Object> fields, Encoder out) throws IOException;
  }

  /** From a history in the JSON format. */
  RecordedEvents(Path recorded) throws IOException {
    List<String> lines = Files.readAllLines(recorded);
    schemaText = lines.get(1);
    schema = new Schema.Parser().parse(schemaText);
    for (String line : lines.subList(2, lines.size())) {
      if (!line.isBlank()) {
        GenericRecord event =
            new GenericDatumReader<GenericRecord>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, line));
        byType.putIfAbsent(event.get("type").toString(), event);
      }
    }
  }

  BinaryEncoder begin(OutputStream out) throws IOException {
    out.write(("Avro-Binary\n" + schemaText + "\n").getBytes(UTF_8));
    return EncoderFactory.get().binaryEncoder(out, null);
  }

  /**
   * Sets those of the fields that the event has, which must be the same each time. A field of
   * counters takes a map by their names.
   */
  void write(String type, Map<String, Object> fields, BinaryEncoder out) throws IOException {
    for (Segment segment :
        templates.computeIfAbsent(
            type,
            unseen -> new Cutter(fields).cut(Objects.requireNonNull(byType.get(type), type)))) {
      segment.write(fields, out);
    }
  }

  /** Cuts an event's bytes at the fields of the example. */
  private final class Cutter extends GenericDatumWriter<GenericRecord> {
    private final Map<String, Object> example;
    private final ByteArrayOutputStream constant = new ByteArrayOutputStream();
    private final List<Segment> segments = new ArrayList<>();
    private String counters = "";

    Cutter(Map<String, Object> example) {
      super(schema);
      this.example = example;
    }

    List<Segment> cut(GenericRecord event) {
      try {
        write(event, EncoderFactory.get().directBinaryEncoder(constant, null));
      } catch (IOException impossibleInMemory) {
        throw new UncheckedIOException(impossibleInMemory);
      }
      endConstant();
      return segments;
    }

    @Override
    protected void writeField(Object record, Schema.Field field, Encoder to, Object state)
        throws IOException {
      String name = field.name();
      if (example.get(name) instanceof Map) {
        counters = name;
        super.writeField(record, field, to, state);
        counters = "";
      } else if (!counters.isEmpty() && name.equals("value")) {
        String group = counters;
        String counter = ((GenericRecord) record).get("name").toString();
        endConstant();
        segments.add(
            (fields, out) ->
                out.writeLong(
                    fields.get(group) instanceof Map<?, ?> values
                            && values.get(counter) instanceof Long value
                        ? value
                        : 0));
      } else if (example.containsKey(name)) {
        GenericDatumWriter<Object> writer = new GenericDatumWriter<>(field.schema());
        endConstant();
        segments.add((fields, out) -> writer.write(fields.get(name), out));
      } else {
        super.writeField(record, field, to, state);
      }
    }

    private void endConstant() {
      byte[] bytes = constant.toByteArray();
      constant.reset();
      segments.add((fields, out) -> out.writeFixed(bytes));
    }
  }
}
