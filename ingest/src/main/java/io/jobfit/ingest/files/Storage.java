package io.jobfit.ingest.files;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Where files lie: on the local disk, or in anything that Hadoop's {@code FileSystem} opens. */
public interface Storage {
  /** What a folder holds. That of a file is the file itself. */
  record Listing(List<SourceFile> files, List<String> folders) {}

  Listing list(String path) throws IOException;

  InputStream open(String path) throws IOException;

  /** The block size that a file was written with, or 0 where files have no blocks. */
  default long blockBytes(String path) throws IOException {
    return 0;
  }

  /** The one spelling of a path that exists. */
  String canonical(String path) throws IOException;

  /** Checks a path that the user gave, and returns its one spelling. */
  default String root(String path) {
    try {
      return canonical(path);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(path + ": " + FileErrors.describe(e), e);
    }
  }

  /** Local paths load none of Hadoop's classes, which are slow to start. */
  static Storage of(String path) {
    return isLocal(path) ? new LocalStorage() : HadoopStorage.withDefaults();
  }

  static boolean isLocal(String path) {
    return path.startsWith("file:") || !Locations.hasScheme(path);
  }
}
