package io.jobfit.publish.format;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.format.FileAssembly.Piece;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Column;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Writes the tables that are made anew each night, each as CSV, JSON and Parquet. */
public final class TableWriter {
  private static final int ROWS_PER_PIECE = 20_000;
  private static final List<TableFormat> FORMATS = List.of(TableFormat.values());

  private TableWriter() {}

  private record Layout(String name, List<Column> columns) implements Serializable {}

  public static void write(SparkSession spark, Folder folder, List<TableRows<?>> tables) {
    List<Layout> layouts =
        tables.stream()
            .map(one -> new Layout(one.table().name(), List.copyOf(one.table().columns())))
            .toList();
    JavaRDD<Row> rows =
        Tasks.union(
                IntStream.range(0, tables.size())
                    .mapToObj(number -> rows(number, tables.get(number)))
                    .toList())
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      FileAssembly.write(
          SortedValues.inRanges(spark, rows)
              .mapPartitionsWithIndex(
                  (range, sorted) ->
                      pieces(range, Iterators.peekingIterator(sorted), layouts, folder),
                  false),
          layouts.size() * FORMATS.size(),
          (file, pieces) -> {
            Layout table = layouts.get(file / FORMATS.size());
            TableFormat format = FORMATS.get(file % FORMATS.size());
            folder.write(
                table.name() + format.extension(),
                out ->
                    format.join(table.columns(), Iterators.transform(pieces, Piece::bytes), out));
          });
    } finally {
      rows.unpersist(false);
    }
  }

  private static <T> JavaRDD<Row> rows(int number, TableRows<T> all) {
    TableDefinition<T> table = all.table();
    return all.rows()
        .map(
            row -> SortedValues.row(number, table.position(row), PackedRow.pack(table.cells(row))));
  }

  private static Iterator<Piece> pieces(
      int range, PeekingIterator<Row> sorted, List<Layout> layouts, Folder folder)
      throws IOException {
    List<Piece> pieces = new ArrayList<>();
    while (sorted.hasNext()) {
      int table = (int) SortedValues.group(sorted.peek());
      List<Column> columns = layouts.get(table).columns();
      List<List<@Nullable Object>> rows = new ArrayList<>();
      Iterators.limit(SortedValues.ofGroup(table, sorted), ROWS_PER_PIECE)
          .forEachRemaining(row -> rows.add(PackedRow.unpack(SortedValues.value(row), columns)));
      for (int format = 0; format < FORMATS.size(); format++) {
        pieces.add(
            new Piece(
                table * FORMATS.size() + format,
                ((long) range << Integer.SIZE) + pieces.size(),
                FORMATS.get(format).piece(columns, rows, folder.conf())));
      }
    }
    return pieces.iterator();
  }
}
