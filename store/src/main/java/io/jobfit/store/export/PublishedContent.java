package io.jobfit.store.export;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;

/** What a module publishes of its own part of the store, which the publish step cannot read. */
public interface PublishedContent {
  /** Those that are written anew each night. */
  List<TableRows<?>> tables() throws IOException;

  /** Those that grow with these runs. */
  List<HistoryRows<?>> historyTables(JavaRDD<HistoryKey> runs);

  /**
   * A few encoded values that questions read together, by the name of their file. Each file is
   * sorted by the keys.
   */
  Map<String, JavaPairRDD<String, byte[]>> snapshotFiles() throws IOException;

  /**
   * Encoded values that questions look up in the {@link io.jobfit.store.snapshot.SnapshotIndex}, by
   * their keys.
   */
  JavaPairRDD<String, byte[]> snapshotIndex();
}
