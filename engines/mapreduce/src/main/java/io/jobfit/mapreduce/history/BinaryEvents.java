package io.jobfit.mapreduce.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.mapreduce.history.AvroType.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's binary encoding, read by the file's own schema. What is not needed is skipped. */
final class BinaryEvents {
  /** A cluster writes one schema into all its files. */
  private static volatile Map.@Nullable Entry<String, AvroType> lastSchema;

  private final BinaryDecoder decoder;

  private BinaryEvents(Input input) {
    decoder = DecoderFactory.get().directBinaryDecoder(input, null);
  }

  /** Reads to the end of the file, or to the start of another history. */
  static void read(String schemaText, Input input, Jobs jobs) throws IOException {
    AvroType schema = schema(schemaText);
    BinaryEvents events = new BinaryEvents(input);
    try {
      // No event begins with these bytes: as a number, each of the first is negative.
      while (!input.atEnd() && !input.comesNext("Avro-") && !input.comesNext("Meta ")) {
        jobs.accept(events.event(schema));
      }
    } catch (InvalidNumberEncodingException e) {
      throw undecodable();
    }
  }

  private static AvroType schema(String text) throws IOException {
    Map.Entry<String, AvroType> last = lastSchema;
    if (last != null && last.getKey().equals(text)) {
      return last.getValue();
    }
    AvroType schema = AvroType.parse(text);
    if (schema.kind() != Kind.RECORD || !schema.names().equals(List.of("type", "event"))) {
      throw AvroType.invalid();
    }
    lastSchema = Map.entry(text, schema);
    return schema;
  }

  private Event event(AvroType schema) throws IOException {
    Event event = Event.ofType(String.valueOf(scalar(schema.members().get(0))));
    AvroType body = branch(schema.members().get(1));
    if (body.kind() != Kind.RECORD) {
      throw undecodable();
    }
    for (int i = 0; i < body.members().size(); i++) {
      AvroType type = body.members().get(i);
      EventField field = event.wanted() ? EventField.named(body.names().get(i)) : null;
      if (field == null) {
        walk(type, null);
      } else if (field.holdsCounters()) {
        Counters counters = new Counters();
        walk(type, counters);
        event.set(field, counters);
      } else {
        event.set(field, scalar(type));
      }
    }
    return event;
  }

  private @Nullable Object scalar(AvroType declared) throws IOException {
    AvroType type = branch(declared);
    return switch (type.kind()) {
      case NUMBER -> decoder.readLong();
      case BOOLEAN -> decoder.readBoolean();
      case ENUM -> pick(type.names());
      case STRING -> {
        byte[] bytes = new byte[length()];
        decoder.readFixed(bytes);
        yield new String(bytes, UTF_8);
      }
      default -> {
        walk(type, null);
        yield null;
      }
    };
  }

  /** Passes over a value, and collects the counters in it if asked to. */
  private void walk(AvroType type, @Nullable Counters counters) throws IOException {
    switch (type.kind()) {
      case NULL -> {}
      case BOOLEAN, NUMBER, ENUM -> decoder.readLong();
      case STRING -> decoder.skipFixed(length());
      case FIXED -> decoder.skipFixed(type.size());
      case UNION -> walk(branch(type), counters);
      case RECORD -> walkRecord(type, counters);
      case ARRAY, MAP -> {
        for (long items = block(); items > 0; items = block()) {
          for (long i = 0; i < items; i++) {
            if (type.kind() == Kind.MAP) {
              decoder.skipFixed(length());
            }
            walk(type.members().get(0), counters);
          }
        }
      }
    }
  }

  private void walkRecord(AvroType record, @Nullable Counters counters) throws IOException {
    String name = "";
    for (int i = 0; i < record.members().size(); i++) {
      AvroType type = record.members().get(i);
      String key = record.names().get(i);
      if (counters == null) {
        walk(type, null);
      } else if (key.equals("name")) {
        name = String.valueOf(scalar(type));
      } else if (key.equals("value") && type.kind() == Kind.NUMBER) {
        counters.add(name, decoder.readLong());
      } else {
        if (key.equals("counts")) {
          counters.group(name);
        }
        walk(type, counters);
      }
    }
  }

  /** The number of items in a block. A negative count is followed by the block's size. */
  private long block() throws IOException {
    long items = decoder.readLong();
    if (items < 0) {
      decoder.readLong();
    }
    return Math.abs(items);
  }

  private AvroType branch(AvroType type) throws IOException {
    return type.kind() == Kind.UNION ? pick(type.members()) : type;
  }

  private <T> T pick(List<T> choices) throws IOException {
    long index = decoder.readLong();
    if (index < 0 || index >= choices.size()) {
      throw undecodable();
    }
    return choices.get((int) index);
  }

  private int length() throws IOException {
    long length = decoder.readLong();
    if (length < 0 || length > ReadLimits.EVENT_BYTES) {
      throw undecodable();
    }
    return (int) length;
  }

  private static DamageException undecodable() {
    return new DamageException("an event does not follow the file's schema");
  }
}
