package io.jobfit.store.export;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;

/** What a module publishes of its own part of the store, which the publish step cannot read. */
public interface PublishedContent {
  List<TableRows<?>> tables() throws IOException;

  /** Encoded values for questions, by the name of their file. Each file is sorted by the keys. */
  Map<String, JavaPairRDD<String, byte[]>> snapshotFiles() throws IOException;
}
