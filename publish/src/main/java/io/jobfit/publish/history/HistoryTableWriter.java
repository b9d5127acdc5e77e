package io.jobfit.publish.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import io.jobfit.core.BadInputException;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.folder.SharedParts;
import io.jobfit.publish.format.TableFormat;
import io.jobfit.store.HistoryScans;
import io.jobfit.store.export.HistoryRows;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Writes a history table as parts by day, and joins those into its single files. */
public final class HistoryTableWriter {
  private static final int MEAN_KEYS_PER_PART = 2000;

  private HistoryTableWriter() {}

  /**
   * The keys are read several times, so persist them.
   *
   * @param version of jobfit. Another may fill the columns otherwise, and so writes all parts anew
   */
  public static <T> void write(
      HistoryRows<T> all, String version, Folder folder, SharedParts shared, HistoryScans store)
      throws IOException {
    TableDefinition<T> table = all.table();
    HistoryRows.Loader<T> loader = all.rows();
    Folder out = shared.out();
    PartPlan plan =
        new PartPlan(
            table.name(), version + table.columns(), all.keys(), MEAN_KEYS_PER_PART, shared);
    plan.write(
        Stream.of(TableFormat.values()).map(TableFormat::pieceExtension).toList(),
        (path, keys, access) ->
            writePart(
                out,
                path,
                table.columns(),
                loader.load(keys, access).stream().map(table::cells).toList()),
        shared,
        store);
    List<String> paths = plan.parts().stream().map(PartPlan.Part::path).toList();
    folder.write(
        table.name() + ".parts",
        paths.stream()
            .map(path -> "../" + path + TableFormat.PARQUET.pieceExtension() + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8));
    String name = table.name();
    List<Column> columns = List.copyOf(table.columns());
    JavaSparkContext.fromSparkContext(all.keys().context())
        .parallelize(List.of(TableFormat.values()), TableFormat.values().length)
        .foreach(
            format ->
                folder.write(
                    name + format.extension(), file -> join(format, columns, out, paths, file)));
  }

  private static Map<String, Long> writePart(
      Folder out, String path, List<Column> columns, List<List<@Nullable Object>> rows)
      throws IOException {
    Map<String, Long> lengths = new HashMap<>();
    for (TableFormat format : TableFormat.values()) {
      byte[] piece = format.piece(columns, rows, out.conf());
      lengths.put(
          path + format.pieceExtension(),
          out.write(path + format.pieceExtension(), file -> file.write(piece)));
    }
    return lengths;
  }

  private static void join(
      TableFormat format,
      List<Column> columns,
      Folder out,
      List<String> paths,
      FSDataOutputStream file)
      throws IOException {
    ListIterator<String> next = paths.listIterator();
    try {
      format.join(
          columns,
          Iterators.transform(next, path -> read(out, path + format.pieceExtension())),
          file);
    } catch (ZipException e) {
      throw new BadInputException(
          "%s/%s%s is damaged. Delete it, and publish again."
              .formatted(out, next.previous(), format.pieceExtension()),
          e);
    }
  }

  private static byte[] read(Folder out, String path) {
    try (InputStream in = out.open(path)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
