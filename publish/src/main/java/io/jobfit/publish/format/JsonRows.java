package io.jobfit.publish.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import io.jobfit.store.export.TableDefinition.Column;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table as one JSON array, with an object for each row. */
final class JsonRows implements Closeable {
  private final JsonGenerator json;
  private final List<Column> columns;

  JsonRows(OutputStream out, List<Column> columns) throws IOException {
    this.columns = columns;
    json = new JsonFactory().createGenerator(out).setPrettyPrinter(new DefaultPrettyPrinter());
    json.writeStartArray();
  }

  void write(List<@Nullable Object> row) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      json.writeObjectField(columns.get(i).name(), row.get(i));
    }
    json.writeEndObject();
  }

  @Override
  public void close() throws IOException {
    try (json) {
      json.writeEndArray();
      json.writeRaw('\n');
    }
  }
}
