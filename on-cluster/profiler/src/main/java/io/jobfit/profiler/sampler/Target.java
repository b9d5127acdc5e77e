package io.jobfit.profiler.sampler;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file or folder that a call names. It has one name, whichever API the call goes through. */
final class Target {
  /** Empty for a local file. */
  private final String fileSystem;

  private final String path;
  private final @Nullable Configuration conf;

  private Target(String fileSystem, String path, @Nullable Configuration conf) {
    this.fileSystem = fileSystem;
    this.path = path;
    this.conf = conf;
  }

  /** Links are followed, as a write would follow them. */
  static Target of(File file) throws IOException {
    return new Target("", real(file.toPath().toAbsolutePath()).toString(), null);
  }

  /** Not the canonical path, which Java 8 and 11 remember from before a link was made. */
  private static java.nio.file.Path real(java.nio.file.Path path) throws IOException {
    try {
      return path.toRealPath();
    } catch (FileSystemException absent) {
      java.nio.file.Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }

  static Target of(FileSystem files, Path path) throws IOException {
    return of(files.getUri(), files.makeQualified(path).toUri().getPath(), files.getConf());
  }

  static Target of(AbstractFileSystem files, Path path) throws IOException {
    return of(files.getUri(), path.toUri().getPath(), null);
  }

  static Target of(URI fileSystem, String path, @Nullable Configuration conf) throws IOException {
    if (fileSystem.getScheme().equals("file")) {
      return of(new File(path));
    }
    String authority = fileSystem.getAuthority();
    return new Target(
        fileSystem.getScheme() + "://" + (authority == null ? "" : authority), path, conf);
  }

  boolean isWithin(Target folder) {
    return fileSystem.equals(folder.fileSystem) && (path + "/").startsWith(folder.path + "/");
  }

  /** Where this lies once a folder that it is within has been renamed. */
  Target moved(Target from, Target to) {
    return new Target(to.fileSystem, to.path + path.substring(from.path.length()), to.conf);
  }

  @Nullable Target parent() {
    String parent = new File(path).getParent();
    return parent == null ? null : new Target(fileSystem, parent, conf);
  }

  boolean exists() throws IOException {
    return fileSystem.isEmpty()
        ? Files.exists(new File(path).toPath(), LinkOption.NOFOLLOW_LINKS)
        : files().exists(inHadoop());
  }

  /** Such as {@code /dev/null}, a terminal or a pipe to the command. */
  boolean isStream() {
    return fileSystem.isEmpty()
        && path.matches("/dev/(null|tty|u?random|pts/\\d+)|/proc/\\d+/fd/.*|/dev/std(out|err)");
  }

  /** Leaves a folder that holds anything. */
  void deleteIfEmpty() throws IOException {
    File local = new File(path);
    if (!fileSystem.isEmpty()) {
      files().delete(inHadoop(), false);
    } else if (local.delete() || !local.exists()) {
      // The checksums that Hadoop keeps beside a local file.
      new File(local.getParent(), "." + local.getName() + ".crc").delete();
    }
  }

  void deleteAll() throws IOException {
    files().delete(inHadoop(), true);
  }

  private Path inHadoop() {
    URI root = URI.create((fileSystem.isEmpty() ? "file://" : fileSystem) + "/");
    return new Path(root.getScheme(), root.getAuthority(), path);
  }

  /** Looked up each time, since a driver may close the one that it used. */
  private FileSystem files() throws IOException {
    return inHadoop().getFileSystem(conf == null ? new Configuration() : conf);
  }

  @Override
  public String toString() {
    return fileSystem + path;
  }
}
