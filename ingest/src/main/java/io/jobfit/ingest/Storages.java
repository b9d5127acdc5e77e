package io.jobfit.ingest;

import io.jobfit.ingest.files.HadoopStorage;
import io.jobfit.ingest.files.Storage;
import java.io.Serializable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Opens paths, on the driver or an executor, with the Hadoop settings that Spark was given. */
record Storages(Broadcast<SerializableConfiguration> hadoop, boolean localByDefault)
    implements Serializable {

  static Storages of(JavaSparkContext spark) {
    return new Storages(
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())),
        "file".equals(FileSystem.getDefaultUri(spark.hadoopConfiguration()).getScheme()));
  }

  /** Checks a path that the user gave. One without a scheme is on Hadoop's default file system. */
  String root(String path) {
    return localByDefault || path.startsWith("file:")
        ? forPath(path).root(path)
        : new HadoopStorage(hadoop.value().value()).root(path);
  }

  Storage forPath(String path) {
    return Storage.isLocal(path) ? Storage.of(path) : new HadoopStorage(hadoop.value().value());
  }
}
