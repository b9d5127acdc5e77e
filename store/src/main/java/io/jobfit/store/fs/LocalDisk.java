package io.jobfit.store.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Hadoop's raw local file system, whose listings would silently lose a broken link or a file that
 * may not be looked at. Here that is an empty file, which then fails to open with the reason.
 */
final class LocalDisk extends RawLocalFileSystem {
  LocalDisk() {
    try {
      initialize(getUri(), new Configuration(false));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hadoop would call a file in a closed folder missing. */
  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    java.nio.file.Path local = pathToFile(file).toPath();
    if (!Files.isReadable(local) && !Files.notExists(local)) {
      throw new AccessDeniedException(local.toString());
    }
    return super.open(file, bufferSize);
  }

  /** A file has only its length and time, which one call gives where Hadoop makes six. */
  private FileStatus status(java.nio.file.Path entry, Path child) throws IOException {
    BasicFileAttributes its = Files.readAttributes(entry, BasicFileAttributes.class);
    return its.isDirectory()
        ? getFileStatus(child)
        : new FileStatus(its.size(), false, 1, 0, its.lastModifiedTime().toMillis(), child);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    if (!pathToFile(folder).isDirectory()) {
      return super.listStatus(folder);
    }
    List<FileStatus> children = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> entries =
        Files.newDirectoryStream(pathToFile(folder).toPath())) {
      for (java.nio.file.Path entry : entries) {
        Path child = new Path("file", null, entry.toString());
        try {
          children.add(status(entry, child));
        } catch (FileSystemException | FileNotFoundException e) {
          if (!Files.notExists(entry, LinkOption.NOFOLLOW_LINKS)) {
            children.add(new FileStatus(0, false, 1, 0, 0, child));
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    return children.toArray(FileStatus[]::new);
  }
}
