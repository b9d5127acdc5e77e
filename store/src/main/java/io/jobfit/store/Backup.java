package io.jobfit.store;

import io.jobfit.core.BadInputException;
import io.jobfit.store.fs.HadoopPaths;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/**
 * Copies a store's cells to files, and back into any kind of store. Each table is a folder of
 * sequence files. A key is a row, and a value is the family, a length, the column and the cell's
 * value.
 */
public record Backup(Store store, SparkTables tables, JavaSparkContext spark) {

  /** Into a new folder. Returns the number of cells. */
  public long saveTo(String place, Access access) throws IOException {
    Path folder = BackupFolder.toWrite(place, access).path();
    FileSystem files = folder.getFileSystem(spark.hadoopConfiguration());
    Access.EVERYONE.makeFolders(files, folder.getParent());
    // Spark writes by the umask, so the folder keeps all others out until the end.
    Access.OWNER.makeFolders(files, folder);
    Properties contents = new Properties();
    long total = 0;
    for (Schema table : Schema.values()) {
      long cells = write(table, new Path(of(folder, table)));
      contents.setProperty(name(table), Long.toString(cells));
      total += cells;
    }
    contents.setProperty(BackupFolder.FORMAT, Integer.toString(StoreFormat.VERSION));
    store.checkHeld();
    try (OutputStream out = files.create(new Path(folder, BackupFolder.CONTENTS))) {
      contents.store(out, "A backup of a jobfit store");
    }
    grantAll(access, HadoopPaths.fileSystem(folder, spark.hadoopConfiguration()), folder);
    return total;
  }

  /**
   * Each task writes its part in place, since a commit by renaming is unsound on an object store.
   * Returns the number of cells.
   */
  private long write(Schema table, Path folder) {
    SerializableConfiguration conf = new SerializableConfiguration(spark.hadoopConfiguration());
    return tables
        .scan(table, new Scan(), Backup::cells)
        .flatMap(List::iterator)
        .mapPartitionsWithIndex(
            (part, cells) ->
                List.of(write(cells, new Path(folder, "part-" + part), conf)).iterator(),
            false)
        .fold(0L, Long::sum);
  }

  private static long write(
      Iterator<Tuple2<byte[], byte[]>> cells, Path file, SerializableConfiguration conf)
      throws IOException {
    long count = 0;
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            conf.value(),
            SequenceFile.Writer.file(file),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(BytesWritable.class))) {
      for (; cells.hasNext(); count++) {
        Tuple2<byte[], byte[]> cell = cells.next();
        out.append(new BytesWritable(cell._1()), new BytesWritable(cell._2()));
      }
    }
    return count;
  }

  private static void grantAll(Access access, FileSystem files, Path folder) throws IOException {
    for (FileStatus child : files.listStatus(folder)) {
      if (child.isDirectory()) {
        grantAll(access, files, child.getPath());
      } else {
        access.grant(files, child.getPath(), false);
      }
    }
    access.grant(files, folder, true);
  }

  /** Into a store in which no step has run. If it is cut short, it can be repeated. */
  public long restoreFrom(String place) throws IOException {
    if (!store.meta().completedSteps().isEmpty()) {
      throw new BadInputException(
          "%s is in use already. Restore into a new store.".formatted(store.location()));
    }
    BackupFolder backup = BackupFolder.toRead(place);
    Path folder = backup.path();
    Properties contents = backup.contents();
    // The steps that have run are in meta, so it comes last.
    List<Schema> saved =
        Stream.of(Schema.values())
            .filter(table -> contents.containsKey(name(table)))
            .sorted(Comparator.comparing(table -> table == Schema.META))
            .toList();
    long total = 0;
    for (Schema table : saved) {
      long cells = read(folder, table).count();
      if (!contents.getProperty(name(table)).equals(Long.toString(cells))) {
        throw new BadInputException(
            "%s is damaged: it has %d cells of %s. Nothing was restored."
                .formatted(of(folder, table), cells, contents.getProperty(name(table))));
      }
      total += cells;
    }
    for (Schema table : saved) {
      tables.put(table, read(folder, table), put -> put);
    }
    return total;
  }

  /** The lease belongs to the run that makes the backup. */
  private static List<Tuple2<byte[], byte[]>> cells(Result row) {
    return Arrays.equals(row.getRow(), Lease.ROW)
        ? List.of()
        : Stream.of(row.rawCells()).map(cell -> new Tuple2<>(row.getRow(), packed(cell))).toList();
  }

  private static byte[] packed(Cell cell) {
    return Bytes.add(
        new byte[][] {
          CellUtil.cloneFamily(cell),
          Bytes.toBytes(cell.getQualifierLength()),
          CellUtil.cloneQualifier(cell),
          CellUtil.cloneValue(cell)
        });
  }

  /** A family's name is one byte. */
  private JavaRDD<Put> read(Path folder, Schema table) {
    return spark
        .sequenceFile(of(folder, table), BytesWritable.class, BytesWritable.class)
        .map(
            cell -> {
              byte[] packed = cell._2().copyBytes();
              int column = 1 + Integer.BYTES;
              int value = column + Bytes.toInt(packed, 1);
              return new Put(cell._1().copyBytes())
                  .addColumn(
                      Arrays.copyOf(packed, 1),
                      Arrays.copyOfRange(packed, column, value),
                      Arrays.copyOfRange(packed, value, packed.length));
            });
  }

  private static String of(Path folder, Schema table) {
    return new Path(folder, name(table)).toString();
  }

  private static String name(Schema table) {
    return table.table().getQualifierAsString();
  }
}
