package io.jobfit.mapreduce.history;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A type in a history file's own schema. Avro's parser would do, but it is slow to start, and it
 * admits types that are recursive or take no bytes, with which a small file never ends.
 *
 * @param names a record's field names, or an enum's symbols
 * @param members a record's field types, a union's branches, or an array's or map's one item type
 * @param size the bytes of a type of fixed width
 */
record AvroType(Kind kind, List<String> names, List<AvroType> members, int size, int depth) {
  /** How a value is encoded. */
  enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    FIXED,
    ENUM,
    UNION,
    RECORD,
    ARRAY,
    MAP
  }

  static AvroType parse(String schema) throws IOException {
    try (JsonParser json = JsonEvents.JSON.createParser(schema)) {
      json.nextToken();
      return type(tree(json), new HashMap<>());
    } catch (JsonProcessingException e) {
      throw invalid();
    }
  }

  private static Object tree(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(tree(json));
      }
      return items;
    }
    if (json.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Object> members = new HashMap<>();
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        members.put(name, tree(json));
      }
      return members;
    }
    return String.valueOf(json.getText());
  }

  private static AvroType type(Object node, Map<String, AvroType> named) throws DamageException {
    List<String> names = new ArrayList<>();
    List<AvroType> members = new ArrayList<>();
    if (node instanceof List<?> branches) {
      for (Object branch : branches) {
        members.add(type(branch, named));
      }
      return of(Kind.UNION, names, members, 0);
    }
    if (node instanceof String name) {
      return byName(name, named);
    }
    String kind = member(node, "type").toString();
    int size = 0;
    switch (kind) {
      case "record" -> {
        for (Object field : list(node, "fields")) {
          names.add(member(field, "name").toString());
          members.add(type(member(field, "type"), named));
        }
      }
      case "enum" -> list(node, "symbols").forEach(symbol -> names.add(symbol.toString()));
      case "array" -> members.add(type(member(node, "items"), named));
      case "map" -> members.add(type(member(node, "values"), named));
      case "fixed" -> {
        String digits = member(node, "size").toString();
        size = digits.matches("\\d{1,6}") ? Integer.parseInt(digits) : 0;
      }
      default -> {
        return type(member(node, "type"), named);
      }
    }
    if ((size == 0 && names.isEmpty() && members.isEmpty())
        || members.stream().anyMatch(member -> member.kind() == Kind.NULL)) {
      throw invalid();
    }
    AvroType type = of(Kind.valueOf(kind.toUpperCase(Locale.ROOT)), names, members, size);
    if (type.kind() != Kind.ARRAY && type.kind() != Kind.MAP) {
      named.put(simple(member(node, "name").toString()), type);
    }
    return type;
  }

  private static AvroType byName(String name, Map<String, AvroType> named) throws DamageException {
    AvroType type =
        switch (name) {
          case "null" -> of(Kind.NULL, List.of(), List.of(), 0);
          case "boolean" -> of(Kind.BOOLEAN, List.of(), List.of(), 0);
          case "int", "long" -> of(Kind.NUMBER, List.of(), List.of(), 0);
          case "string", "bytes" -> of(Kind.STRING, List.of(), List.of(), 0);
          case "float" -> of(Kind.FIXED, List.of(), List.of(), Float.BYTES);
          case "double" -> of(Kind.FIXED, List.of(), List.of(), Double.BYTES);
          default -> named.get(simple(name));
        };
    if (type == null) {
      throw invalid();
    }
    return type;
  }

  private static AvroType of(Kind kind, List<String> names, List<AvroType> members, int size)
      throws DamageException {
    int depth = 1;
    for (AvroType member : members) {
      depth = Math.max(depth, member.depth() + 1);
    }
    if (depth > ReadLimits.NESTING) {
      throw ReadLimits.passed("levels of nesting", ReadLimits.NESTING);
    }
    return new AvroType(kind, names, members, size, depth);
  }

  private static String simple(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static Object member(Object node, String name) throws DamageException {
    Object member = node instanceof Map<?, ?> members ? members.get(name) : null;
    if (member == null) {
      throw invalid();
    }
    return member;
  }

  private static List<?> list(Object node, String name) throws DamageException {
    if (member(node, name) instanceof List<?> list) {
      return list;
    }
    throw invalid();
  }

  static DamageException invalid() {
    return new DamageException("the schema is cut short or is not that of a job history");
  }
}
