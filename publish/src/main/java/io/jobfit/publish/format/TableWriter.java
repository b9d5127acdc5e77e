package io.jobfit.publish.format;

import io.jobfit.publish.folder.Folder;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Column;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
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
    try (Csv csv = new Csv(csvFile.out(), columns.stream().map(Column::name).toList());
        JsonRows json = new JsonRows(jsonFile.out(), columns);
        ParquetRows parquet = new ParquetRows(parquetFile.out(), columns, folder.conf())) {
      while (rows.hasNext()) {
        List<@Nullable Object> row = PackedRow.unpack(rows.next(), columns);
        csv.write(row);
        json.write(row);
        parquet.write(row);
      }
    }
    csvFile.commit();
    jsonFile.commit();
    parquetFile.commit();
  }
}
