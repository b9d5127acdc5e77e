package io.jobfit.store;

import io.jobfit.store.fs.Connectors;
import io.jobfit.store.fs.HadoopPaths;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** Starts Spark for the batch steps. Whatever {@code spark-submit} has set is kept. */
public final class SparkSessions {
  private static final String SECURED_FILE_SYSTEMS = "spark.kerberos.access.hadoopFileSystems";

  private SparkSessions() {}

  /**
   * Without a master, Spark runs in this process. On this machine alone it has no UI, and its ports
   * are on loopback and demand a secret. A cluster's own settings say who may connect.
   */
  public static SparkSession start() {
    return start(List.of());
  }

  /** The same, with a token for the executors from each of these file systems that is secured. */
  public static SparkSession start(List<URI> fileSystems) {
    SparkConf conf = new SparkConf();
    conf.set(
        SECURED_FILE_SYSTEMS,
        Stream.concat(
                Stream.of(conf.get(SECURED_FILE_SYSTEMS, "")),
                fileSystems.stream().map(URI::toString))
            .collect(Collectors.joining(",")));
    // The store has its token already. Spark would ask the HBase of the site files, which may be
    // another.
    conf.setIfMissing("spark.security.credentials.hbase.enabled", "false");
    conf.set(
        "spark.hadoop." + Connectors.S3_CLASS_KEY, Connectors.s3Class(HadoopPaths.siteSettings()));
    conf.setIfMissing("spark.app.name", "jobfit");
    conf.setIfMissing("spark.master", "local[*]");
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    conf.setIfMissing("spark.sql.session.timeZone", "UTC");
    // Cached rows are paths and hashes, for which a dictionary would be built in vain.
    conf.setIfMissing("spark.sql.inMemoryColumnarStorage.compressed", "false");
    if (conf.get("spark.master").startsWith("local")) {
      keepOthersOut(conf);
      conf.setIfMissing("spark.sql.shuffle.partitions", "8");
      // The embedded HBase shares this heap.
      conf.setIfMissing("spark.memory.fraction", "0.35");
    }
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
    closeBlockFolders(spark);

    return spark;
  }

  private static void keepOthersOut(SparkConf conf) {
    conf.setIfMissing("spark.driver.host", "127.0.0.1");
    conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
    conf.setIfMissing("spark.authenticate", "true");
    // Executor processes get it in their environment, never on their command line.
    conf.setIfMissing("spark.authenticate.secret", UUID.randomUUID().toString());
    conf.setIfMissing("spark.ui.enabled", "false");
    if (!conf.getBoolean("spark.ui.enabled", false)) {
      conf.set("spark.ui.filters", ClosedUiFilter.class.getName());
    }
  }

  /**
   * Spark makes its other temporary folders private, but not the driver's folders of shuffle files
   * and blocks. They are still empty.
   */
  private static void closeBlockFolders(SparkSession spark) {
    try {
      for (File folder : spark.sparkContext().env().blockManager().diskBlockManager().localDirs()) {
        LockedFolder.makePrivate(folder.toPath());
      }
    } catch (IOException e) {
      spark.stop();
      throw new UncheckedIOException(e);
    }
  }
}
