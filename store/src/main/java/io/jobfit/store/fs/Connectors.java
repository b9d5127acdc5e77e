package io.jobfit.store.fs;

import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The file systems of the clouds, whose jars {@code jobfit connector} adds. */
public final class Connectors {
  public static final String S3_CLASS_KEY = "fs.s3.impl";

  private static final Map<String, String> BY_SCHEME =
      Map.of(
          "s3", "s3", "s3a", "s3", "abfs", "azure", "abfss", "azure", "wasb", "azure", "wasbs",
          "azure", "gs", "gcs");

  private Connectors() {}

  /**
   * Hadoop does not know EMR's {@code s3://}, and EMR's site files name a class that only EMR has.
   */
  public static String s3Class(Configuration conf) {
    String named = conf.getTrimmed(S3_CLASS_KEY, "");
    return conf.getClassByNameOrNull(named) == null
        ? "org.apache.hadoop.fs.s3a.S3AFileSystem"
        : named;
  }

  static FileSystem open(Path path, Configuration conf) throws IOException {
    String scheme = path.toUri().getScheme();
    if (scheme.equals("s3")) {
      conf.set(S3_CLASS_KEY, s3Class(conf));
    }
    String connector = BY_SCHEME.get(scheme);
    if (connector != null && !isInstalled(scheme, conf)) {
      throw new BadInputException(
          "%s: %s:// needs a connector that is not installed. %s"
              .formatted(
                  path,
                  scheme,
                  System.getProperty("spark.submit.deployMode") == null
                      ? "Add it with: jobfit connector " + connector
                      : "Add the one for Spark's own Hadoop with --jars or --packages."));
    }
    return path.getFileSystem(conf);
  }

  private static boolean isInstalled(String scheme, Configuration conf) {
    try {
      FileSystem.getFileSystemClass(scheme, conf);
      return true;
    } catch (IOException | RuntimeException | NoClassDefFoundError missing) {
      return false;
    }
  }
}
