package io.jobfit.store.fs;

import io.jobfit.core.Locations;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's paths as users write them: one without a scheme is local, and may hold a colon. */
public final class HadoopPaths {
  private static final FileSystem LOCAL = new LocalDisk();

  private HadoopPaths() {}

  public static Path parse(String location) {
    return Locations.hasScheme(location) ? new Path(location) : new Path(null, null, location);
  }

  /** The path as it is shown and stored. */
  public static String text(Path path) {
    return isLocal(path) ? local(path).getPath() : path.toString();
  }

  /** The local one writes and hides no {@code .crc} files. */
  public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    return isLocal(path) ? LOCAL : path.getFileSystem(conf);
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

  public static File local(Path path) {
    return new File(path.toUri().getPath().isEmpty() ? "." : path.toUri().getPath());
  }
}
