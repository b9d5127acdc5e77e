package io.jobfit.publish.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as one array of bytes, which Spark shuffles and sizes far sooner than a list of objects.
 */
final class PackedRow {
  private PackedRow() {}

  static byte[] pack(List<@Nullable Object> cells) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    for (Object cell : cells) {
      out.writeBoolean(cell != null);
      if (cell instanceof String text) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      } else if (cell instanceof Long whole) {
        out.writeLong(whole);
      } else if (cell instanceof Double real) {
        out.writeDouble(real);
      }
    }
    return out.toByteArray();
  }

  static List<@Nullable Object> unpack(byte[] row, List<Column> columns) {
    ByteBuffer in = ByteBuffer.wrap(row);
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (Column column : columns) {
      cells.add(in.get() == 0 ? null : cell(in, column.type()));
    }
    return cells;
  }

  private static Object cell(ByteBuffer in, TableDefinition.Type type) {
    return switch (type) {
      case WHOLE -> in.getLong();
      case REAL -> in.getDouble();
      case TEXT -> {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        yield new String(bytes, UTF_8);
      }
    };
  }
}
