package io.jobfit.publish.folder;

import io.jobfit.contract.Hashes;
import io.jobfit.store.export.HistoryKey;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files beside the published folders, which those name and share. A part's name is a hash of
 * what it was made from, so its content never changes. Each owner and group has a folder of its
 * own, so its permissions never do either.
 */
public final class SharedParts {
  static final Pattern FOLDER_NAME = Pattern.compile("parts-\\p{XDigit}{10}");

  /** A part, or the draft of one, within that folder. */
  private static final Pattern PART_NAME =
      Pattern.compile(
          "\\w+/day=(none|[-+\\d]+)/\\.?\\p{XDigit}{10}\\.(parquet|csv\\.gz|json\\.gz|tfile)(\\.[-\\p{XDigit}]{36})?");

  private final Folder out;
  private final String folderName;
  private final Map<String, Long> reusable;
  private final SortedMap<String, Long> named = Collections.synchronizedSortedMap(new TreeMap<>());

  /**
   * A part is used again if the last night named it, and it still has the length that it had then.
   */
  SharedParts(Folder out, String readers, Map<String, Long> lastNamed) throws IOException {
    this.out = out;
    this.folderName = "parts-" + Hashes.of(readers);
    this.reusable = new HashMap<>(lastNamed);
    reusable.entrySet().retainAll(present(out, folderName).entrySet());
  }

  /** The folder that {@link #path}s are within. */
  public Folder out() {
    return out;
  }

  /** Without an extension. */
  public String path(String table, long epochDay, String madeFrom) {
    String day =
        epochDay == HistoryKey.UNDATED ? "none" : LocalDate.ofEpochDay(epochDay).toString();
    return "%s/%s/day=%s/%s".formatted(folderName, table, day, Hashes.of(madeFrom));
  }

  /** Names these for tonight if all can be used again, and says whether they can. */
  public boolean reuse(List<String> paths) {
    boolean whole = reusable.keySet().containsAll(paths);
    if (whole) {
      paths.forEach(path -> named.put(path, reusable.get(path)));
    }
    return whole;
  }

  /** Names a part that was written tonight. */
  public void add(String path, long length) {
    named.put(path, length);
  }

  public long length(String path) {
    return Objects.requireNonNull(named.get(path), path);
  }

  /** Writes into tonight's folder which parts it needs. */
  public void listIn(Folder published) throws IOException {
    new PublishedFolder(published).listParts(named);
  }

  /**
   * Deletes the other parts in a folder, and the folders that this leaves empty. Returns how many
   * bytes went.
   */
  static long deleteAllBut(Set<String> needed, Folder out, String folderName) throws IOException {
    FileSystem files = out.files();
    SortedMap<String, Long> unneeded = present(out, folderName);
    unneeded
        .keySet()
        .removeIf(
            path ->
                needed.contains(path)
                    || !PART_NAME.matcher(path.substring(folderName.length() + 1)).matches());
    for (String path : unneeded.keySet()) {
      files.delete(new Path(out.path(), path), false);
    }
    for (String folder : PublishedFolder.foldersOf(unneeded.keySet())) {
      if (!folder.isEmpty()) {
        PublishedFolder.deleteIfEmpty(files, new Path(out.path(), folder));
      }
    }
    return unneeded.values().stream().mapToLong(Long::longValue).sum();
  }

  private static SortedMap<String, Long> present(Folder out, String folderName) throws IOException {
    return out.files().exists(new Path(out.path(), folderName))
        ? new PublishedFolder(out).lengthsUnder(folderName + "/")
        : new TreeMap<>();
  }
}
