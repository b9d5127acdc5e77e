package io.jobfit.tez.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.jobfit.tez.history.HistoryEvent;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads Tez's protobuf history: a Hadoop sequence file with a deflated event in each record. */
final class ProtoRecords {
  private static final int MOST_BYTES = 64 << 20;
  private static final int SYNC_BYTES = 16;
  private static final int SYNC_ESCAPE = -1;

  // The fields of HistoryEventProto. Its ids go from the application's to the task attempt's.
  private static final int TYPE = 1;
  private static final int TIME = 2;
  private static final int USER = 3;
  private static final int FIRST_ID = 4;
  private static final int LAST_ID = 9;
  private static final int DATA = 10;

  private static final Set<String> JSON_VALUES =
      Set.of("config", "dagPlan", "counters", "vertexNameIdMapping", "servicePlugin");

  private ProtoRecords() {}

  static void read(InputStream file, Consumer<HistoryEvent> events) throws IOException {
    DataInputStream in = new DataInputStream(file);
    int record = 0;
    try {
      boolean deflated = header(in);
      for (byte[] first = in.readNBytes(Integer.BYTES);
          first.length > 0;
          first = in.readNBytes(Integer.BYTES)) {
        if (first.length == Integer.BYTES && ByteBuffer.wrap(first).getInt() == SYNC_ESCAPE) {
          in.skipNBytes(SYNC_BYTES);
          continue;
        }
        record++;
        int keyBytes = in.readInt();
        int length = ByteBuffer.wrap(first).getInt();
        if (keyBytes != 0 || length < 0 || length > MOST_BYTES) {
          throw new DamagedHistoryException("record %d has an impossible length".formatted(record));
        }
        byte[] value = in.readNBytes(length);
        if (value.length < length) {
          throw new EOFException();
        }
        events.accept(event(value, deflated, record));
      }
    } catch (EOFException e) {
      throw new DamagedHistoryException(
          "cut short in %s, or still being written"
              .formatted(record == 0 ? "its header" : "record " + record));
    }
  }

  /** Returns whether the records are deflated. */
  private static boolean header(DataInputStream in) throws IOException {
    in.skipNBytes("SEQ".length() + 1);
    className(in);
    className(in);
    boolean compressed = in.readBoolean();
    boolean inBlocks = in.readBoolean();
    String codec = compressed ? className(in) : "";
    if (in.readInt() != 0 || inBlocks || !codec.matches("|.*\\.(Default|Deflate)Codec")) {
      throw new DamagedHistoryException(
          "a sequence file with another header or codec than Tez writes");
    }
    in.skipNBytes(SYNC_BYTES);
    return compressed;
  }

  private static String className(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
  }

  private static HistoryEvent event(byte[] value, boolean deflated, int record) throws IOException {
    InputStream stored = new ByteArrayInputStream(value);
    try (InputStream plain = deflated ? new InflaterInputStream(stored) : stored) {
      UnknownFieldSet event =
          UnknownFieldSet.parseFrom(
              CodedInputStream.newInstance(plain.readNBytes(MOST_BYTES)).readBytes());
      ObjectNode info = EntityLines.JSON.createObjectNode().put("user", text(event, USER));
      for (ByteString bytes : event.getField(DATA).getLengthDelimitedList()) {
        UnknownFieldSet pair = UnknownFieldSet.parseFrom(bytes);
        String key = text(pair, 1);
        info.set(
            key,
            JSON_VALUES.contains(key)
                ? EntityLines.JSON.readTree(text(pair, 2))
                : info.textNode(text(pair, 2)));
      }
      String type = text(event, TYPE);
      String id = type.startsWith("CONTAINER_") ? info.path("containerId").asText() : "";
      for (int field = LAST_ID; field >= FIRST_ID && id.isEmpty(); field--) {
        id = text(event, field);
      }
      return new HistoryEvent(
          type, event.getField(TIME).getVarintList().stream().findFirst().orElse(0L), id, info);
    } catch (ZipException | EOFException | InvalidProtocolBufferException | JacksonException e) {
      throw new DamagedHistoryException("record %d is corrupt".formatted(record));
    }
  }

  private static String text(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().stream()
        .findFirst()
        .map(ByteString::toStringUtf8)
        .orElse("");
  }
}
