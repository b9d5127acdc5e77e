package io.jobfit.testbed.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Copies finished jobs out of the history server's {@code done} folder. */
final class DoneFolder {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final FileSystem hdfs;
  private final Set<String> saved = new HashSet<>();

  DoneFolder(FileSystem hdfs) {
    this.hdfs = hdfs;
  }

  List<Path> saveNew(List<String> jobIds, Path folder) throws IOException, InterruptedException {
    List<Path> histories = new ArrayList<>();
    for (String jobId : jobIds) {
      if (saved.add(jobId)) {
        // The conf goes first, so that no history is ever seen without it.
        FileStatus conf = await(jobId + "_conf.xml");
        write(conf, withNeutralSubmitter(new String(read(conf), UTF_8)).getBytes(UTF_8), folder);
        FileStatus history = await(jobId + "-*.jhist");
        histories.add(write(history, read(history), folder));
      }
    }
    return histories;
  }

  /** Outside a namespace of its own, the client records this machine's name and address. */
  private static String withNeutralSubmitter(String conf) {
    return conf.replaceAll("(mapreduce.job.submithostname</name>\\s*<value>)[^<]*", "$1localhost")
        .replaceAll("(mapreduce.job.submithostaddress</name>\\s*<value>)[^<]*", "$1127.0.0.1");
  }

  private FileStatus await(String name) throws IOException, InterruptedException {
    var pattern = new org.apache.hadoop.fs.Path(SiteFiles.DONE_FOLDER + "/*/*/*/*/" + name);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      FileStatus[] found = hdfs.globStatus(pattern);
      if (found != null && found.length > 0) {
        return found[0];
      }
      Thread.sleep(100);
    }
    throw new IOException(
        "The history server has no %s after %d s. The job is still running, or its application master died."
            .formatted(name, PATIENCE.toSeconds()));
  }

  private byte[] read(FileStatus file) throws IOException {
    try (InputStream in = hdfs.open(file.getPath())) {
      return in.readAllBytes();
    }
  }

  private static Path write(FileStatus source, byte[] content, Path folder) throws IOException {
    String day = source.getPath().getParent().toUri().getPath();
    Path parent = folder.resolve(day.substring(SiteFiles.DONE_FOLDER.length() + 1));
    Path target = Files.createDirectories(parent).resolve(source.getPath().getName());
    Path partial = Files.write(parent.resolve(target.getFileName() + "_tmp"), content);
    return Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
