package io.jobfit.mapreduce.history;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.ResolvingDecoder;
import org.apache.avro.util.Utf8;

/** Avro's reader within limits. By itself it allocates whatever length a damaged file states. */
final class BoundedDatumReader extends GenericDatumReader<GenericRecord> {
  /** What each value counts towards the event's limit, beside a string's length. */
  private static final int VALUE_BYTES = 16;

  private static final int MAX_TYPES = 10_000;

  private long bytes;
  private final Utf8 text =
      new Utf8() {
        @Override
        public Utf8 setByteLength(int length) {
          count(length);
          return super.setByteLength(length);
        }
      };

  BoundedDatumReader(Schema schema) {
    super(schema);
  }

  /**
   * Refuses types that are recursive, take no bytes or multiply when written out, with which a
   * small file never ends, and raw bytes, which no history has.
   *
   * @return how many types and symbols it has when written out
   */
  static int check(Schema type, int depth) throws DamageException {
    if (depth > ReadLimits.NESTING) {
      throw ReadLimits.passed("levels of nesting", ReadLimits.NESTING);
    }
    List<Schema> members =
        switch (type.getType()) {
          case RECORD -> type.getFields().stream().map(Schema.Field::schema).toList();
          case UNION -> type.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
          case ARRAY -> List.of(type.getElementType());
          case MAP -> List.of(type.getValueType());
          case NULL, BYTES, FIXED -> throw invalidSchema();
          default -> List.of();
        };
    if (type.getType() == Schema.Type.RECORD && members.isEmpty()) {
      throw invalidSchema();
    }
    int size = type.getType() == Schema.Type.ENUM ? 1 + type.getEnumSymbols().size() : 1;
    for (Schema member : members) {
      size += check(member, depth + 1);
      if (size > MAX_TYPES) {
        throw ReadLimits.passed("types in a schema", MAX_TYPES);
      }
    }
    return size;
  }

  static DamageException invalidSchema() {
    return new DamageException("the schema is cut short or is not that of a job history");
  }

  GenericRecord next(Decoder in) throws IOException {
    bytes = 0;
    return read(null, in);
  }

  @Override
  protected Object read(Object old, Schema type, ResolvingDecoder in) throws IOException {
    count(VALUE_BYTES);
    return readWithoutConversion(old, type, in);
  }

  @Override
  protected Object readString(Object old, Schema type, Decoder in) throws IOException {
    return in.readString(text).toString();
  }

  @Override
  protected Object newArray(Object old, int size, Schema type) {
    return new ArrayList<>();
  }

  @Override
  protected Object newMap(Object old, int size) {
    return new HashMap<>();
  }

  private void count(int more) {
    bytes += more;
    if (bytes > ReadLimits.EVENT_BYTES) {
      throw new AvroRuntimeException("The event is too large");
    }
  }
}
