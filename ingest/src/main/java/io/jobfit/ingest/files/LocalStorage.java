package io.jobfit.ingest.files;

import io.jobfit.core.files.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** The local disk. Links are followed, except round a loop. Pipes and devices are no files. */
final class LocalStorage implements Storage {
  @Override
  public Listing list(String path) throws IOException {
    List<SourceFile> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    Path folder = Path.of(path);
    if (!Files.isDirectory(folder)) {
      add(folder, files, folders);
      return new Listing(files, folders);
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        add(child, files, folders);
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    return new Listing(files, folders);
  }

  private static void add(Path path, List<SourceFile> files, List<String> folders)
      throws IOException {
    BasicFileAttributes file;
    try {
      file = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      // A broken link, say. Opening it will tell why. A file that has just moved is let go.
      if (!(e instanceof NoSuchFileException) || Files.isSymbolicLink(path)) {
        files.add(new SourceFile(path.toString(), 0, 0));
      }
      return;
    }
    if (file.isRegularFile()) {
      files.add(new SourceFile(path.toString(), file.size(), file.lastModifiedTime().toMillis()));
    } else if (file.isDirectory() && !loops(path)) {
      folders.add(path.toString());
    }
  }

  private static boolean loops(Path folder) throws IOException {
    if (Files.isSymbolicLink(folder)) {
      Path target = folder.toRealPath();
      for (Path above = folder.getParent(); above != null; above = above.getParent()) {
        if (above.toRealPath().startsWith(target)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public InputStream open(String path) throws IOException {
    return Files.newInputStream(Path.of(path));
  }

  @Override
  public String canonical(String path) throws IOException {
    Path local = Path.of(path.replaceFirst("^file:(//(localhost)?)?", ""));
    if (path.startsWith("file:") && path.contains("%") && !Files.exists(local)) {
      local = Path.of(URI.create(path));
    }
    if (path.isEmpty()) {
      throw new NoSuchFileException(path);
    }
    Path real = local.toRealPath();
    Path plain = local.toAbsolutePath().normalize();
    // Links keep the names that the user knows them by, unless ".." leads through one.
    return (Files.exists(plain) && Files.isSameFile(plain, real) ? plain : real).toString();
  }
}
