package io.jobfit.publish.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.jobfit.publish.folder.Folder;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Column;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes a table as CSV, JSON and Parquet at once. */
public final class TableWriter {
  private TableWriter() {}

  /** The rows are sorted on their way to one executor task, which streams them into the files. */
  public static <T> void write(Folder folder, TableRows<T> all) {
    TableDefinition<T> table = all.table();
    all.rows()
        .mapToPair(row -> new Tuple2<>(table.position(row), PackedRow.pack(table.cells(row))))
        .repartitionAndSortWithinPartitions(new HashPartitioner(1))
        .values()
        .foreachPartition(sorted -> writeFiles(folder, table.name(), table.columns(), sorted));
  }

  private static void writeFiles(
      Folder folder, String name, List<Column> columns, Iterator<byte[]> rows) throws IOException {
    Folder.Draft csvFile = folder.draft(name + ".csv");
    Folder.Draft jsonFile = folder.draft(name + ".json");
    Folder.Draft parquetFile = folder.draft(name + ".parquet");
    List<String> names = columns.stream().map(Column::name).toList();
    try (Csv csv = new Csv(csvFile.out(), names);
        JsonGenerator json = new JsonFactory().createGenerator((OutputStream) jsonFile.out());
        ParquetRows parquet = new ParquetRows(parquetFile.out(), columns, folder.conf())) {
      json.useDefaultPrettyPrinter().writeStartArray();
      while (rows.hasNext()) {
        List<@Nullable Object> row = PackedRow.unpack(rows.next(), columns);
        csv.write(row);
        parquet.write(row);
        json.writeStartObject();
        for (int i = 0; i < names.size(); i++) {
          json.writeObjectField(names.get(i), row.get(i));
        }
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeRaw('\n');
    }
    csvFile.commit();
    jsonFile.commit();
    parquetFile.commit();
  }
}
