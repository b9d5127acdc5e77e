package io.jobfit.publish.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A night's folder, and the proof of which files in it jobfit wrote. */
public final class PublishedFolder {
  /** Written first and empty. In the end it has a line for each file: its length and its name. */
  private static final String CONTENTS = "snapshot/jobfit-files";

  /** The names that change from night to night: parts, snippets and drafts. */
  private static final Pattern VARYING_NAME =
      Pattern.compile(
          "snapshot/(values|index|names)-\\d+|tuner/(header|advice-\\d+)"
              + "|paste/[^/]+/[^/]+-\\p{XDigit}{10,}\\.(flags|xml|hql|pig)"
              + "|(.*/)?\\.[^/]+\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Folder folder;

  public PublishedFolder(Folder folder) {
    this.folder = folder;
  }

  void begin() throws IOException {
    folder.write(CONTENTS, new byte[0]);
  }

  /** To be called when all but the manifest is written. */
  public void listContents() throws IOException {
    list(folder.lengths());
  }

  /** A name alone proves nothing: a backup, or a user's own folder, may have the same. */
  boolean isJobfits() throws IOException {
    return folder.has(CONTENTS) || isWhole() || folder.isEmpty();
  }

  boolean isWhole() throws IOException {
    if (!folder.isFile(SnapshotFiles.MANIFEST)) {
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
    if (!folder.has(CONTENTS) && isWhole()) {
      SortedMap<String, Long> own = ownFiles(usualNames);
      folder.restrict(own.keySet());
      list(own);
    }
  }

  /** Deletes jobfit's files, and the folders that this leaves empty. */
  Pruning delete(Set<String> usualNames) throws IOException {
    SortedMap<String, Long> own = ownFiles(usualNames);
    // Without its manifest, what is left cannot pass as whole. With its contents, it is still
    // known.
    folder.delete(SnapshotFiles.MANIFEST);
    for (String name : own.keySet()) {
      if (!name.equals(CONTENTS)) {
        folder.delete(name);
      }
    }
    folder.delete(CONTENTS);
    folder.deleteEmptyFoldersOf(own.keySet());
    return new Pruning(
        List.of(folder.toString()),
        own.values().stream().mapToLong(Long::longValue).sum(),
        folder.has(".") ? folder.lengths().size() : 0);
  }

  /**
   * The files that are as the contents list them. Where there is no list, those that are named as
   * jobfit's are.
   */
  private SortedMap<String, Long> ownFiles(Set<String> usualNames) throws IOException {
    Set<String> listed = Set.of();
    if (folder.has(CONTENTS)) {
      try (InputStream in = folder.open(CONTENTS)) {
        listed = new String(in.readAllBytes(), UTF_8).lines().collect(Collectors.toSet());
      }
    }
    SortedMap<String, Long> own = new TreeMap<>();
    for (Map.Entry<String, Long> file : folder.lengths().entrySet()) {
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

  private void list(Map<String, Long> lengths) throws IOException {
    folder.write(
        CONTENTS,
        lengths.entrySet().stream()
            .map(PublishedFolder::line)
            .collect(Collectors.joining("\n", "", "\n"))
            .getBytes(UTF_8));
  }

  private static String line(Map.Entry<String, Long> file) {
    return file.getValue() + " " + file.getKey();
  }
}
