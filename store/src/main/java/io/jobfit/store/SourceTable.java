package io.jobfit.store;

import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.SourceEntry;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.api.java.JavaRDD;

/** The {@code sources} table: a ledger of what became of each file, by cluster and path. */
public record SourceTable(SparkTables tables) {
  /** Every cluster's entries. */
  public JavaRDD<SourceEntry> all() {
    return tables.scan(Schema.SOURCES, new Scan(), SourceTable::decode);
  }

  /** The entries of those among these paths that have one. */
  public JavaRDD<SourceEntry> find(String cluster, JavaRDD<String> paths) {
    return tables.get(
        Schema.SOURCES, paths, path -> new Get(Keys.source(cluster, path)), SourceTable::decode);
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
   * @param present every path that lies under the roots now
   */
  public void forgetMissing(String cluster, List<String> roots, JavaRDD<String> present) {
    JavaRDD<String> gone =
        all()
            .filter(entry -> entry.cluster().equals(cluster))
            .map(entry -> entry.file().path())
            .filter(path -> roots.stream().anyMatch(root -> liesUnder(path, root)))
            .subtract(present, present.getNumPartitions());
    tables.mutate(Schema.SOURCES, gone.map(path -> new Delete(Keys.source(cluster, path))));
  }

  static boolean liesUnder(String path, String root) {
    return path.equals(root) || path.startsWith(root.endsWith("/") ? root : root + "/");
  }

  private static SourceEntry decode(Result row) {
    return Codecs.SOURCE.decode(row.value());
  }
}
