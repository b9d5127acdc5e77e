package io.jobfit.publish.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A night's folder, and the proof of which files in it jobfit wrote. */
public final class PublishedFolder {
  /** Written first and empty. In the end it has a line for each file: its length and its name. */
  private static final String CONTENTS = "snapshot/jobfit-files";

  /** A line like those for each of the {@link SharedParts} that the folder needs. */
  private static final String PARTS = "snapshot/jobfit-parts";

  /** The names that change from night to night: pieces, snippets and drafts. */
  private static final Pattern VARYING_NAME =
      Pattern.compile(
          "snapshot/((values|index|names)-\\d+|features)|teams/[^/]+\\.html|tuner/(header|advice-\\d+)"
              + "|paste/[^/]+/[^/]+-\\p{XDigit}{10,}\\.(flags|xml|hql|pig|properties|sql)"
              + "|(.*/)?\\.[^/]+\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Folder folder;
  private final FileSystem files;

  public PublishedFolder(Folder folder) throws IOException {
    this.folder = folder;
    this.files = folder.files();
  }

  void begin() throws IOException {
    folder.write(CONTENTS, new byte[0]);
  }

  /** To be called when all but the manifest is written. */
  public void listContents() throws IOException {
    list(CONTENTS, lengths());
  }

  void listParts(Map<String, Long> lengths) throws IOException {
    list(PARTS, lengths);
  }

  /** The lengths of the shared parts that it names, by their paths. */
  Map<String, Long> parts() throws IOException {
    return lines(PARTS).stream()
        .map(line -> line.split(" ", 2))
        .filter(line -> line.length == 2 && line[0].matches("\\d{1,18}"))
        .collect(
            Collectors.toMap(
                line -> line[1], line -> Long.parseLong(line[0]), (first, again) -> first));
  }

  private Set<String> lines(String list) throws IOException {
    if (!HadoopPaths.isFile(files, at(list))) {
      return Set.of();
    }
    try (InputStream in = folder.open(list)) {
      return new String(in.readAllBytes(), UTF_8).lines().collect(Collectors.toSet());
    }
  }

  /** A name alone proves nothing: a backup, or a user's own folder, may have the same. */
  boolean isJobfits() throws IOException {
    return files.exists(at(CONTENTS)) || isWhole() || files.listStatus(folder.path()).length == 0;
  }

  boolean isWhole() throws IOException {
    if (!HadoopPaths.isFile(files, at(SnapshotFiles.MANIFEST))) {
      return false;
    }
    try (InputStream in = folder.open(SnapshotFiles.MANIFEST)) {
      Codecs.MANIFEST.decode(in.readAllBytes());
      return true;
    } catch (BadInputException foreign) {
      return false;
    }
  }

  /**
   * Brings a folder of release 0.1.0, which all could read, up to today's permissions and contents.
   */
  void upgrade(Set<String> usualNames) throws IOException {
    if (!files.exists(at(CONTENTS)) && isWhole()) {
      SortedMap<String, Long> own = ownFiles(usualNames);
      for (String name : own.keySet()) {
        folder.accessTo(name).grant(files, at(name), false);
      }
      for (String name : foldersOf(own.keySet())) {
        folder.accessTo(name).grant(files, at(name), true);
      }
      list(CONTENTS, own);
    }
  }

  /** Deletes jobfit's files, and the folders that this leaves empty. */
  Pruning delete(Set<String> usualNames) throws IOException {
    SortedMap<String, Long> own = ownFiles(usualNames);
    // Without its manifest, what is left cannot pass as whole. With its contents, it is still
    // known.
    files.delete(at(SnapshotFiles.MANIFEST), false);
    for (String name : own.keySet()) {
      if (!name.equals(CONTENTS)) {
        files.delete(at(name), false);
      }
    }
    files.delete(at(CONTENTS), false);
    for (String name : foldersOf(own.keySet())) {
      deleteIfEmpty(files, at(name));
    }
    return new Pruning(
        List.of(folder.toString()),
        own.values().stream().mapToLong(Long::longValue).sum(),
        files.exists(folder.path()) ? lengths().size() : 0);
  }

  /** An object store drops a folder with its last file. */
  static void deleteIfEmpty(FileSystem files, Path folder) throws IOException {
    if (files.exists(folder) && files.listStatus(folder).length == 0) {
      files.delete(folder, false);
    }
  }

  /**
   * The files that are as the contents list them. Where there is no list, those that are named as
   * jobfit's are.
   */
  private SortedMap<String, Long> ownFiles(Set<String> usualNames) throws IOException {
    Set<String> listed = lines(CONTENTS);
    SortedMap<String, Long> own = new TreeMap<>();
    for (Map.Entry<String, Long> file : lengths().entrySet()) {
      String name = file.getKey();
      if (name.equals(CONTENTS)
          || name.equals(SnapshotFiles.MANIFEST)
          || (listed.isEmpty()
              ? usualNames.contains(name) || VARYING_NAME.matcher(name).matches()
              : listed.contains(line(file)))) {
        own.put(name, file.getValue());
      }
    }
    return own;
  }

  /** Of every file in and under the folder, by its relative name. */
  SortedMap<String, Long> lengths() throws IOException {
    return lengthsUnder("");
  }

  /** The same for one folder within it, whose name ends with a slash. */
  SortedMap<String, Long> lengthsUnder(String top) throws IOException {
    SortedMap<String, Long> lengths = new TreeMap<>();
    if (HadoopPaths.isObjectStore(folder.path())) {
      // By page, since each folder would take a request.
      String root = folder.path().toUri().getPath().replaceFirst("/?$", "/");
      for (var pages = files.listFiles(at(top), true); pages.hasNext(); ) {
        FileStatus file = pages.next();
        lengths.put(file.getPath().toUri().getPath().substring(root.length()), file.getLen());
      }
      return lengths;
    }
    for (Deque<String> left = new ArrayDeque<>(List.of(top)); !left.isEmpty(); ) {
      String prefix = left.pop();
      for (FileStatus child : files.listStatus(at(prefix), path -> !isLink(path))) {
        if (child.isDirectory()) {
          left.push(prefix + child.getPath().getName() + "/");
        } else {
          lengths.put(prefix + child.getPath().getName(), child.getLen());
        }
      }
    }
    return lengths;
  }

  /** What a link leads to lies elsewhere, and is never jobfit's to change. */
  static boolean isLink(Path path) {
    try {
      return HadoopPaths.isLocal(path) && Files.isSymbolicLink(HadoopPaths.local(path).toPath());
    } catch (InvalidPathException notInThisLocale) {
      // jobfit writes no such name, so it is left alone too.
      return true;
    }
  }

  /** Each comes before the one that it is in. The last is this one, whose name is empty. */
  static Set<String> foldersOf(Set<String> names) {
    Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
    folders.add("");
    for (String name : names) {
      for (int end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
        folders.add(name.substring(0, end));
      }
    }
    return folders;
  }

  private Path at(String name) {
    return name.isEmpty() ? folder.path() : new Path(folder.path(), "./" + name);
  }

  private void list(String name, Map<String, Long> lengths) throws IOException {
    folder.write(
        name,
        lengths.entrySet().stream()
            .map(PublishedFolder::line)
            .collect(Collectors.joining("\n", "", "\n"))
            .getBytes(UTF_8));
  }

  private static String line(Map.Entry<String, Long> file) {
    return file.getValue() + " " + file.getKey();
  }
}
