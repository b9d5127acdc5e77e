package io.jobfit.publish.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.jobfit.store.export.TableDefinition.Column;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Many tasks each encode some of a table's rows as a piece. A table's single file is then its
 * pieces, copied one after another.
 */
public enum TableFormat {
  CSV(".csv", ".csv.gz") {
    @Override
    void encode(
        List<Column> columns,
        List<List<@Nullable Object>> rows,
        FSDataOutputStream out,
        Configuration conf)
        throws IOException {
      try (Csv csv =
          new Csv(new BufferedWriter(new OutputStreamWriter(new QuickGzip(out), UTF_8)))) {
        for (List<@Nullable Object> row : rows) {
          csv.write(row);
        }
      }
    }

    @Override
    public void join(List<Column> columns, Iterator<byte[]> pieces, FSDataOutputStream out)
        throws IOException {
      StringWriter header = new StringWriter();
      new Csv(header, columns.stream().map(Column::name).toList()).close();
      out.write(header.toString().getBytes(UTF_8));
      while (pieces.hasNext()) {
        unpack(pieces.next(), 0, out);
      }
    }
  },

  /** In a piece, every row has a comma and a new line before it. */
  JSON(".json", ".json.gz") {
    @Override
    void encode(
        List<Column> columns,
        List<List<@Nullable Object>> rows,
        FSDataOutputStream out,
        Configuration conf)
        throws IOException {
      List<SerializedString> names =
          columns.stream().map(column -> new SerializedString(column.name())).toList();
      try (JsonGenerator json =
          new JsonFactory().createGenerator(new QuickGzip(out)).setRootValueSeparator(null)) {
        for (List<@Nullable Object> row : rows) {
          json.writeRaw(",\n");
          json.writeStartObject();
          for (int i = 0; i < names.size(); i++) {
            json.writeFieldName(names.get(i));
            json.writeObject(row.get(i));
          }
          json.writeEndObject();
        }
      }
    }

    @Override
    public void join(List<Column> columns, Iterator<byte[]> pieces, FSDataOutputStream out)
        throws IOException {
      out.write('[');
      for (long start = out.getPos(); pieces.hasNext(); ) {
        unpack(pieces.next(), out.getPos() == start ? 1 : 0, out);
      }
      out.write("\n]\n".getBytes(UTF_8));
    }
  },

  /** A piece is a whole file, and becomes a row group. */
  PARQUET(".parquet", ".parquet") {
    @Override
    void encode(
        List<Column> columns,
        List<List<@Nullable Object>> rows,
        FSDataOutputStream out,
        Configuration conf)
        throws IOException {
      ParquetRows.write(columns, rows, out, conf);
    }

    @Override
    public void join(List<Column> columns, Iterator<byte[]> pieces, FSDataOutputStream out)
        throws IOException {
      ParquetRows.join(columns, pieces, out);
    }
  };

  private static final int BUFFER_BYTES = 1 << 16;

  private final String extension;
  private final String pieceExtension;

  TableFormat(String extension, String pieceExtension) {
    this.extension = extension;
    this.pieceExtension = pieceExtension;
  }

  public String extension() {
    return extension;
  }

  public String pieceExtension() {
    return pieceExtension;
  }

  public byte[] piece(List<Column> columns, List<List<@Nullable Object>> rows, Configuration conf)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    encode(columns, rows, new FSDataOutputStream(bytes, null), conf);
    return bytes.toByteArray();
  }

  abstract void encode(
      List<Column> columns,
      List<List<@Nullable Object>> rows,
      FSDataOutputStream out,
      Configuration conf)
      throws IOException;

  public abstract void join(List<Column> columns, Iterator<byte[]> pieces, FSDataOutputStream out)
      throws IOException;

  private static void unpack(byte[] piece, int skipped, OutputStream out) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(piece), BUFFER_BYTES)) {
      in.readNBytes(skipped);
      IOUtils.copy(in, out, BUFFER_BYTES);
    }
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
