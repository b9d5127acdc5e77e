package io.jobfit.store.snapshot;

import io.jobfit.core.BadInputException;
import io.jobfit.store.fs.HadoopPaths;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A published folder that is being read. */
record SnapshotFolder(FileSystem files, Path path) {
  interface Reading<T> {
    T run() throws IOException;
  }

  byte[] bytes(String name) throws IOException {
    try (InputStream in = files.open(new Path(path, name))) {
      return in.readAllBytes();
    }
  }

  /** Reports a failure as the snapshot's. */
  <T> T read(Reading<T> reading) {
    try {
      return reading.run();
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(HadoopPaths.text(path), e);
    }
  }

  static BadInputException unreadable(String location, Exception cause) {
    return new BadInputException(
        "The snapshot in %s cannot be read: %s".formatted(location, cause), cause);
  }
}
