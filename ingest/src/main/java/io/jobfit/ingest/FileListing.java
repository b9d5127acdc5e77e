package io.jobfit.ingest;

import io.jobfit.core.files.SourceFile;
import io.jobfit.ingest.files.InputFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Lists files on the executors, with the Hadoop settings that Spark was given. The driver only
 * looks for enough folders to share among them.
 */
record FileListing(Broadcast<SerializableConfiguration> hadoop) implements Serializable {
  private static final int ENOUGH_FOLDERS = 64;

  private record Folder(String path, boolean recursive) implements Serializable {}

  static FileListing of(JavaSparkContext spark) {
    return new FileListing(
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
  }

  InputFiles files() {
    return new InputFiles(hadoop.value().value());
  }

  /** Checks a path that the user gave. */
  String root(String given) {
    return files().root(given);
  }

  /** A file that lies under two roots is given twice. */
  JavaRDD<SourceFile> under(List<String> roots, JavaSparkContext spark) {
    Deque<String> pending = new ArrayDeque<>(roots.stream().map(this::root).toList());
    List<Folder> folders = new ArrayList<>();
    while (!pending.isEmpty() && folders.size() + pending.size() < ENOUGH_FOLDERS) {
      String path = pending.pop();
      try {
        List<FileStatus> children = files().list(path);
        boolean whole = InputFiles.isListedByPage(children);
        if (!whole) {
          InputFiles.foldersToSearch(children).forEach(pending::add);
        }
        folders.add(new Folder(path, whole));
      } catch (IOException leftToAnExecutor) {
        folders.add(new Folder(path, true));
      }
    }
    pending.forEach(path -> folders.add(new Folder(path, true)));
    return spark.parallelize(folders).flatMap(folder -> filesIn(folder).iterator());
  }

  private Stream<SourceFile> filesIn(Folder folder) {
    if (folder.recursive()) {
      return files().walk(folder.path(), (path, e) -> unlisted(path));
    }
    try {
      return files().list(folder.path()).stream()
          .filter(child -> !child.isDirectory())
          .map(InputFiles::source);
    } catch (IOException e) {
      return unlisted(folder.path());
    }
  }

  /** A folder that cannot be listed stands as a file, which then fails with the reason. */
  private static Stream<SourceFile> unlisted(String folder) {
    return Stream.of(new SourceFile(folder, 0, 0));
  }
}
