package io.jobfit.store;

import io.jobfit.core.Locations;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.SourceEntry;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The {@code sources} table: a ledger of what became of each file, by cluster and path. */
public record SourceTable(SparkTables tables) {
  /** Every cluster's entries. */
  public JavaRDD<SourceEntry> all() {
    return tables.scan(Schema.SOURCES, new Scan(), SourceTable::decode);
  }

  /**
   * One cluster's entries, as the columns {@code masked_path} and {@code entry}, which is encoded.
   */
  public Dataset<Row> encoded(SparkSession spark, String cluster) {
    List<byte[]> prefixes =
        IntStream.range(0, Keys.SALTS)
            .mapToObj(salt -> Bytes.add(new byte[] {(byte) salt}, Keys.texts(cluster)))
            .toList();
    return spark.createDataFrame(
        tables.scan(
            Schema.SOURCES,
            Schema.rowsUnder(prefixes),
            row -> RowFactory.create(Keys.unsalted(row.getRow()).get(1), row.value())),
        new StructType()
            .add("masked_path", DataTypes.StringType)
            .add("entry", DataTypes.BinaryType));
  }

  /** Save a file's runs first: a crash in between then only makes it be read again. */
  public void save(JavaRDD<SourceEntry> entries) {
    tables.put(
        Schema.SOURCES,
        entries,
        entry ->
            Schema.put(
                Keys.source(entry.cluster(), entry.file().path()), Codecs.SOURCE.encode(entry)));
  }

  /**
   * Forgets the files that are gone. Nothing is known of those outside the roots, so they stay.
   *
   * @param missing the paths of the entries whose files were not found under the roots
   */
  public void forget(String cluster, List<String> roots, JavaRDD<String> missing) {
    JavaRDD<String> gone =
        missing.filter(path -> roots.stream().anyMatch(root -> Locations.liesUnder(path, root)));
    tables.mutate(Schema.SOURCES, gone.map(path -> new Delete(Keys.source(cluster, path))));
  }

  private static SourceEntry decode(Result row) {
    return Codecs.SOURCE.decode(row.value());
  }
}
