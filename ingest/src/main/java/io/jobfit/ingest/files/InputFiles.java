package io.jobfit.ingest.files;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.fs.HadoopPaths;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds and opens the files under the paths that a user gave, in any of Hadoop's file systems. */
public record InputFiles(Configuration conf) {
  /** With the settings of the site files on the class path. */
  public static final InputFiles SITE = new InputFiles(new Configuration());

  /**
   * The one spelling of a path, which the other methods take.
   *
   * @throws BadInputException if it does not exist
   */
  public String root(String given) {
    try {
      return canonical(given);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(given + ": " + FileErrors.describe(e), e);
    }
  }

  /** As {@link #root}, for a caller that words its own errors. */
  public String canonical(String given) throws IOException {
    if (Locations.hasScheme(given) && !given.startsWith("file:")) {
      Path path = new Path(given);
      return path.getFileSystem(conf).getFileStatus(path).getPath().toString();
    }
    if (given.isEmpty()) {
      throw new NoSuchFileException(given);
    }
    var local = java.nio.file.Path.of(given.replaceFirst("^file:(//(localhost)?)?", ""));
    if (given.startsWith("file:") && given.contains("%") && !Files.exists(local)) {
      local = java.nio.file.Path.of(URI.create(given));
    }
    var real = local.toRealPath();
    var plain = local.toAbsolutePath().normalize();
    // Links keep the names that the user knows them by, unless ".." leads through one.
    return (Files.exists(plain) && Files.isSameFile(plain, real) ? plain : real).toString();
  }

  /**
   * Hadoop's local stream would call a forbidden file missing, and throw an {@code Error} at a bad
   * disk block, which would cost the whole night for one file.
   */
  public InputStream open(String file) throws IOException {
    Path path = HadoopPaths.parse(file);
    return HadoopPaths.isLocal(path)
        ? Files.newInputStream(HadoopPaths.local(path).toPath())
        : path.getFileSystem(conf).open(path);
  }

  /** What a folder holds, or the file itself. Pipes, devices and links that loop are left out. */
  public List<FileStatus> list(String folder) throws IOException {
    Path path = HadoopPaths.parse(folder);
    List<FileStatus> children = new ArrayList<>();
    try {
      for (FileStatus child : HadoopPaths.fileSystem(path, conf).listStatus(path)) {
        if (!HadoopPaths.isLocal(path) || !isEndless(HadoopPaths.local(child.getPath()))) {
          children.add(child);
        }
      }
    } catch (FileNotFoundException justMoved) {
      if (!HadoopPaths.isLocal(path)) {
        throw justMoved;
      }
      return List.of();
    }
    return children;
  }

  /**
   * Every file under a root, and for a folder that cannot be listed what the caller makes of it.
   */
  public Stream<SourceFile> walk(
      String root, BiFunction<String, IOException, Stream<SourceFile>> unlisted) {
    try {
      return list(root).stream()
          .flatMap(
              child ->
                  child.isDirectory()
                      ? walk(HadoopPaths.text(child.getPath()), unlisted)
                      : Stream.of(source(child)));
    } catch (IOException e) {
      return unlisted.apply(root, e);
    }
  }

  /** The same, where a folder that cannot be listed is bad input. */
  public Stream<SourceFile> walk(String root) {
    return walk(
        root,
        (folder, e) -> {
          throw new BadInputException(folder + ": " + FileErrors.describe(e), e);
        });
  }

  public static SourceFile source(FileStatus file) {
    return new SourceFile(
        HadoopPaths.text(file.getPath()), file.getLen(), file.getModificationTime());
  }

  private static boolean isEndless(File file) throws IOException {
    if (!file.isDirectory()) {
      return !file.isFile() && file.exists();
    }
    if (Files.isSymbolicLink(file.toPath())) {
      var target = file.toPath().toRealPath();
      for (File above = file.getParentFile(); above != null; above = above.getParentFile()) {
        if (above.toPath().toRealPath().startsWith(target)) {
          return true;
        }
      }
    }
    return false;
  }
}
