package io.jobfit.extract;

import io.jobfit.store.fs.HadoopPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds and opens jars, on any of Hadoop's file systems. */
final class JarFiles {
  private JarFiles() {}

  /** A jar as a listing shows it. */
  record Jar(String path, long modifiedMs) implements Serializable {
    InputStream open(Configuration conf) throws IOException {
      Path file = HadoopPaths.parse(path);
      return HadoopPaths.fileSystem(file, conf).open(file);
    }
  }

  /**
   * A file that is named counts whatever it is called. Under a folder, those that end in .jar do.
   */
  static List<Jar> under(String root, Configuration conf) throws IOException {
    Path path = HadoopPaths.parse(root);
    FileSystem files = HadoopPaths.fileSystem(path, conf);
    List<Jar> jars = new ArrayList<>();
    Deque<FileStatus> waiting = new ArrayDeque<>(List.of(files.getFileStatus(path)));
    while (!waiting.isEmpty()) {
      FileStatus next = waiting.pop();
      if (next.isDirectory()) {
        Arrays.stream(files.listStatus(next.getPath()))
            .filter(one -> one.isDirectory() || one.getPath().getName().endsWith(".jar"))
            .forEach(waiting::push);
      } else {
        jars.add(new Jar(next.getPath().toString(), next.getModificationTime()));
      }
    }
    return jars;
  }
}
