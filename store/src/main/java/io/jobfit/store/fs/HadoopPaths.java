package io.jobfit.store.fs;

import io.jobfit.contract.ObjectStores;
import io.jobfit.contract.UserText;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's paths as users write them: one without a scheme is local, and may hold a colon. */
public final class HadoopPaths {
  private static final FileSystem LOCAL = new LocalDisk();

  private static final String SPARK_PREFIX = "spark.hadoop.";
  private static final String S3_CREDENTIALS =
      "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or in core-site.xml";

  private HadoopPaths() {}

  public static Path parse(String location) {
    if (!Locations.hasScheme(location)) {
      return new Path(null, null, location);
    }
    String masked = UserText.withoutLogins(location);
    if (location.startsWith("s3") && !masked.equals(location)) {
      throw new BadInputException(
          masked + ": an address must not hold credentials. Put them in " + S3_CREDENTIALS + ".");
    }
    return new Path(location);
  }

  /**
   * The site files on the class path, under any {@code spark.hadoop.*}, as Spark will have them.
   */
  public static Configuration siteSettings() {
    Configuration conf = new Configuration();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(SPARK_PREFIX)) {
        conf.set(name.substring(SPARK_PREFIX.length()), System.getProperty(name));
      }
    }
    return conf;
  }

  /** The file systems that these locations are on, but for the local one. */
  public static List<URI> remoteFileSystems(List<String> locations) {
    return locations.stream()
        .map(HadoopPaths::parse)
        .filter(path -> !isLocal(path))
        .map(path -> new Path(path, "/").toUri())
        .distinct()
        .toList();
  }

  /** The path as it is shown and stored. */
  public static String text(Path path) {
    return isLocal(path) ? local(path).getPath() : path.toString();
  }

  /** The local one writes and hides no {@code .crc} files. */
  public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    return isLocal(path) ? LOCAL : Connectors.open(path, conf);
  }

  public static boolean isFile(FileSystem files, Path path) throws IOException {
    try {
      return files.getFileStatus(path).isFile();
    } catch (FileNotFoundException absent) {
      return false;
    }
  }

  public static boolean isLocal(Path path) {
    return path.toUri().getScheme() == null || path.toUri().getScheme().equals("file");
  }

  public static boolean isObjectStore(Path path) {
    return ObjectStores.hold(path.toUri());
  }

  public static File local(Path path) {
    return new File(path.toUri().getPath().isEmpty() ? "." : path.toUri().getPath());
  }
}
