package io.jobfit.publish.format;

import io.jobfit.store.export.TableDefinition.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes a table as one Parquet file, where Spark's own writer would make a folder of parts. */
final class ParquetRows implements Closeable {
  private static final long ROW_GROUP_BYTES = 32 << 20;

  private final MessageType schema;
  private final ParquetWriter<Group> writer;

  ParquetRows(FSDataOutputStream out, List<Column> columns, Configuration conf) throws IOException {
    schema = new MessageType("row", columns.stream().map(ParquetRows::type).toList());
    writer =
        ExampleParquetWriter.builder(new OpenFile(out))
            .withConf(conf)
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.GZIP)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build();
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

  void write(List<@Nullable Object> row) throws IOException {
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
    writer.write(group);
  }

  @Override
  public void close() throws IOException {
    writer.close();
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
