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
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** Finds and opens the files under the paths that a user gave, in any of Hadoop's file systems. */
public record InputFiles(Configuration conf) {
  /** With the settings of the site files on the class path. */
  public static final InputFiles SITE = new InputFiles(HadoopPaths.siteSettings());

  private static final int MOST_EMPTY_FOLDERS = 100;

  /**
   * The one spelling of a path, which the other methods take.
   *
   * @throws BadInputException if it does not exist, or is remote and may not be listed
   */
  public String root(String given) {
    try {
      return canonical(given);
    } catch (IOException | IllegalArgumentException e) {
      throw refusal(given, e);
    }
  }

  /** As {@link #root}, and refuses one that may not be read. */
  public String readableRoot(String given) {
    String root = root(given);
    try {
      for (FileStatus first : list(root, 1)) {
        if (source(first).path().equals(root)) {
          open(root).close();
        }
      }
    } catch (IOException e) {
      throw refusal(given, e);
    }
    return root;
  }

  public boolean exists(String file) throws IOException {
    Path path = HadoopPaths.parse(file);
    return HadoopPaths.fileSystem(path, conf).exists(path);
  }

  /** Whether a root is a folder with no file in it, or in any folder that would be searched. */
  public boolean isEmpty(String root) {
    try {
      List<FileStatus> some = list(root, MOST_EMPTY_FOLDERS);
      return some.size() < MOST_EMPTY_FOLDERS
          && some.stream().allMatch(FileStatus::isDirectory)
          && foldersToSearch(some).allMatch(this::isEmpty);
    } catch (IOException leftToTheNight) {
      return false;
    }
  }

  private BadInputException refusal(String given, Exception e) {
    String hint = "";
    if (e instanceof AccessDeniedException
        && Locations.hasScheme(given)
        && !given.startsWith("file:")) {
      hint = ". Hadoop needs credentials that may list and read it.";
    } else if (e instanceof NoSuchFileException
        && given.startsWith("/")
        && FileSystem.getDefaultUri(conf).toString().startsWith("hdfs:")) {
      hint = " on this machine. For HDFS, write hdfs://" + given;
    }
    return new BadInputException(given + ": " + FileErrors.describe(e) + hint, e);
  }

  /** As {@link #root}, for a caller that words its own errors. */
  public String canonical(String given) throws IOException {
    if (Locations.hasScheme(given) && !given.startsWith("file:")) {
      Path path = HadoopPaths.parse(given);
      FileSystem files = HadoopPaths.fileSystem(path, conf);
      FileStatus status = files.getFileStatus(path);
      // Anyone may see that a done folder exists, and few may list it.
      files.listStatusIterator(path);
      return status.getPath().toString();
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
        : HadoopPaths.fileSystem(path, conf).open(path);
  }

  /** What a folder holds, or the file itself. Pipes, devices and links that loop are left out. */
  public List<FileStatus> list(String folder) throws IOException {
    Path path = HadoopPaths.parse(folder);
    List<FileStatus> children = new ArrayList<>();
    try {
      for (FileStatus child : HadoopPaths.fileSystem(path, conf).listStatus(path)) {
        if (!HadoopPaths.isLocal(path) || !isEndless(child)) {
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

  /** Some of what a folder holds. A remote one is asked for no more pages than that takes. */
  List<FileStatus> list(String folder, int most) throws IOException {
    Path path = HadoopPaths.parse(folder);
    if (HadoopPaths.isLocal(path)) {
      return list(folder).stream().limit(most).toList();
    }
    List<FileStatus> children = new ArrayList<>();
    RemoteIterator<FileStatus> pages = HadoopPaths.fileSystem(path, conf).listStatusIterator(path);
    while (children.size() < most && pages.hasNext()) {
      children.add(pages.next());
    }
    return children;
  }

  /**
   * Whether the folder with these children is best listed whole. On an object store, a request for
   * each folder in it would cost far more than pages of all its files. Only the top of EMR's logs
   * is worth that, since most of them can then be passed over.
   */
  public static boolean isListedByPage(List<FileStatus> children) {
    List<Path> folders =
        children.stream().filter(FileStatus::isDirectory).map(FileStatus::getPath).toList();
    return !folders.isEmpty()
        && HadoopPaths.isObjectStore(folders.get(0))
        && folders.stream()
            .noneMatch(
                folder -> EmrLogs.isCluster(folder) || EmrLogs.isCluster(folder.getParent()));
  }

  /** The folders among these that may hold history. */
  public static Stream<String> foldersToSearch(List<FileStatus> children) {
    return children.stream()
        .filter(child -> child.isDirectory() && !EmrLogs.isOtherLogs(child.getPath()))
        .map(child -> HadoopPaths.text(child.getPath()));
  }

  /**
   * Every file under a root, and for a folder that cannot be listed what the caller makes of it.
   */
  public Stream<SourceFile> walk(
      String root, BiFunction<String, IOException, Stream<SourceFile>> unlisted) {
    try {
      List<FileStatus> children = list(root);
      if (isListedByPage(children)) {
        return paged(HadoopPaths.parse(root)).stream();
      }
      return Stream.concat(
          children.stream().filter(child -> !child.isDirectory()).map(InputFiles::source),
          foldersToSearch(children).flatMap(folder -> walk(folder, unlisted)));
    } catch (IOException e) {
      return unlisted.apply(root, e);
    }
  }

  private List<SourceFile> paged(Path root) throws IOException {
    List<SourceFile> files = new ArrayList<>();
    RemoteIterator<LocatedFileStatus> pages =
        HadoopPaths.fileSystem(root, conf).listFiles(root, true);
    while (pages.hasNext()) {
      FileStatus file = pages.next();
      if (!EmrLogs.liesAmongOtherLogs(file.getPath(), root)) {
        files.add(source(file));
      }
    }
    return files;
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

  private static boolean isEndless(FileStatus listed) throws IOException {
    File file = HadoopPaths.local(listed.getPath());
    if (!listed.isDirectory()) {
      return listed.getLen() == 0 && !file.isFile() && file.exists();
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
