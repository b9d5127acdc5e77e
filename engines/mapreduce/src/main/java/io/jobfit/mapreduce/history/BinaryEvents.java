package io.jobfit.mapreduce.history;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's binary encoding, read by the file's own schema. */
final class BinaryEvents {
  /** No event begins with these bytes: as a number, each of the first is negative. */
  private static final List<String> HEADERS = List.of("Avro-", "Meta ");

  private static final List<String> EVENT_FIELDS = List.of("type", "event");

  /** A cluster writes one schema into all its files. */
  private static volatile Map.@Nullable Entry<String, Schema> lastSchema;

  private BinaryEvents() {}

  /** Reads to the end of the file, or to the start of another history. */
  static void read(String schema, Input input, Jobs jobs) throws IOException {
    BoundedDatumReader reader = new BoundedDatumReader(schema(schema));
    Decoder decoder = DecoderFactory.get().directBinaryDecoder(input, null);
    try {
      while (!input.atEnd() && !HEADERS.contains(input.peek(5))) {
        jobs.accept(event(reader.next(decoder)));
      }
    } catch (InvalidNumberEncodingException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | UnsupportedOperationException e) {
      throw undecodable();
    }
  }

  private static Schema schema(String text) throws DamageException {
    Map.Entry<String, Schema> last = lastSchema;
    if (last == null || !last.getKey().equals(text)) {
      last = Map.entry(text, parse(text));
      lastSchema = last;
    }
    return last.getValue();
  }

  private static Schema parse(String text) throws DamageException {
    if (text.length() > ReadLimits.SCHEMA_BYTES) {
      throw ReadLimits.passed("bytes in a schema", ReadLimits.SCHEMA_BYTES);
    }
    try {
      Schema schema = new Schema.Parser().setValidateDefaults(false).parse(text);
      BoundedDatumReader.check(schema, 1);
      if (schema.getFields().stream().map(Schema.Field::name).toList().equals(EVENT_FIELDS)) {
        return schema;
      }
    } catch (RuntimeException e) {
      // Avro's message quotes the file.
    }
    throw BoundedDatumReader.invalidSchema();
  }

  private static Event event(GenericRecord record) throws DamageException {
    Event event = Event.ofType(String.valueOf(record.get("type")));
    GenericRecord body = field(record, "event", GenericRecord.class);
    for (Schema.Field declared : body.getSchema().getFields()) {
      EventField field = event.wanted() ? EventField.named(declared.name()) : null;
      Object value = body.get(declared.pos());
      if (field != null && value != null) {
        event.set(field, field.holdsCounters() ? counters(value) : value);
      }
    }
    return event;
  }

  private static Counters counters(Object all) throws DamageException {
    Counters counters = new Counters();
    for (Object group : field(all, "groups", List.class)) {
      counters.group(field(group, "name", String.class));
      for (Object count : field(group, "counts", List.class)) {
        counters.add(field(count, "name", String.class), field(count, "value", Long.class));
      }
    }
    return counters;
  }

  private static <T> T field(Object value, String name, Class<T> type) throws DamageException {
    Object field = value instanceof GenericRecord record ? record.get(name) : null;
    if (field == null || !type.isInstance(field)) {
      throw undecodable();
    }
    return type.cast(field);
  }

  private static DamageException undecodable() {
    return new DamageException("an event does not follow the file's schema, or is too large");
  }
}
