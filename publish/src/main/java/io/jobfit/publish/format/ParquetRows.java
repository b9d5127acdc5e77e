package io.jobfit.publish.format;

import io.jobfit.store.export.TableDefinition.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Writes single Parquet files in place. Spark's own writer would make a folder, and commit it by
 * renaming.
 */
final class ParquetRows {
  private ParquetRows() {}

  static void write(
      List<Column> columns,
      List<List<@Nullable Object>> rows,
      FSDataOutputStream out,
      Configuration conf)
      throws IOException {
    MessageType schema = schema(columns);
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new OpenFile(out))
            .withConf(conf)
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.GZIP)
            .build()) {
      for (List<@Nullable Object> row : rows) {
        writer.write(group(schema, row));
      }
    }
  }

  /** Copies the row groups of these files, and decodes none. */
  static void join(List<Column> columns, Iterator<byte[]> files, FSDataOutputStream out)
      throws IOException {
    ParquetFileWriter writer =
        new ParquetFileWriter(
            new OpenFile(out),
            schema(columns),
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
    writer.start();
    while (files.hasNext()) {
      writer.appendFile(new FileInMemory(files.next()));
    }
    writer.end(Map.of());
  }

  private static MessageType schema(List<Column> columns) {
    return new MessageType("row", columns.stream().map(ParquetRows::type).toList());
  }

  private static Type type(Column column) {
    return switch (column.type()) {
      case TEXT ->
          Types.optional(PrimitiveTypeName.BINARY)
              .as(LogicalTypeAnnotation.stringType())
              .named(column.name());
      case WHOLE -> Types.optional(PrimitiveTypeName.INT64).named(column.name());
      case REAL -> Types.optional(PrimitiveTypeName.DOUBLE).named(column.name());
    };
  }

  private static Group group(MessageType schema, List<@Nullable Object> row) {
    Group group = new SimpleGroup(schema);
    for (int i = 0; i < row.size(); i++) {
      Object cell = row.get(i);
      if (cell instanceof String text) {
        group.add(i, text);
      } else if (cell instanceof Long whole) {
        group.add(i, whole.longValue());
      } else if (cell instanceof Double real) {
        group.add(i, real.doubleValue());
      }
    }
    return group;
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record FileInMemory(byte[] bytes) implements InputFile {
    @Override
    public long getLength() {
      return bytes.length;
    }

    @Override
    public SeekableInputStream newStream() {
      ByteArrayInputStream in = new ByteArrayInputStream(bytes);
      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() {
          return (long) bytes.length - in.available();
        }

        @Override
        public void seek(long position) throws IOException {
          in.reset();
          in.skipNBytes(position);
        }
      };
    }
  }

  private record OpenFile(FSDataOutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() {
          return out.getPos();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return create(blockSizeHint);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
