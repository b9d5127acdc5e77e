package io.jobfit.ingest;

import io.jobfit.core.files.SourceFile;
import io.jobfit.ingest.files.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Lists files on the executors. The driver only looks for enough folders to share among them. */
final class FileListing {
  private static final int ENOUGH_FOLDERS = 64;

  private record Folder(String path, boolean recursive) implements Serializable {}

  private FileListing() {}

  /** A file that lies under two roots is given twice. */
  static JavaRDD<SourceFile> under(List<String> roots, JavaSparkContext spark, Storages storages) {
    Deque<String> pending = new ArrayDeque<>(roots.stream().map(storages::root).toList());
    List<Folder> folders = new ArrayList<>();
    while (!pending.isEmpty() && folders.size() + pending.size() < ENOUGH_FOLDERS) {
      String path = pending.pop();
      folders.add(new Folder(path, false));
      pending.addAll(list(path, storages).folders());
    }
    pending.forEach(path -> folders.add(new Folder(path, true)));
    return spark.parallelize(folders).flatMap(folder -> files(folder, storages));
  }

  private static Iterator<SourceFile> files(Folder folder, Storages storages) {
    return folder.recursive()
        ? walk(folder.path(), storages).iterator()
        : list(folder.path(), storages).files().iterator();
  }

  private static Stream<SourceFile> walk(String path, Storages storages) {
    Storage.Listing listing = list(path, storages);
    return Stream.concat(
        listing.files().stream(),
        listing.folders().stream().flatMap(child -> walk(child, storages)));
  }

  /** A folder that cannot be listed stands as a file, which then fails with the reason. */
  private static Storage.Listing list(String path, Storages storages) {
    try {
      return storages.forPath(path).list(path);
    } catch (IOException e) {
      return new Storage.Listing(List.of(new SourceFile(path, 0, 0)), List.of());
    }
  }
}
