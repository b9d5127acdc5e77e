package io.jobfit.ingest.files;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The logs that EMR keeps in S3. Each cluster has a folder named by its id. Its history, in {@code
 * hadoop-mapreduce/history}, lies beside many times as many logs of containers, nodes and steps.
 */
final class EmrLogs {
  private static final Pattern CLUSTER_ID = Pattern.compile("j-[0-9A-Z]{8,}");
  private static final Set<String> OTHER_LOGS =
      Set.of("containers", "daemons", "node", "steps", "task-attempts");

  private EmrLogs() {}

  static boolean isCluster(Path folder) {
    return CLUSTER_ID.matcher(folder.getName()).matches();
  }

  static boolean isOtherLogs(Path folder) {
    return OTHER_LOGS.contains(folder.getName()) && isCluster(folder.getParent());
  }

  /** Such a folder is searched only if it, or one in it, is the root. */
  static boolean liesAmongOtherLogs(Path file, Path root) {
    return Stream.iterate(
            file.getParent(), folder -> folder.depth() > root.depth(), Path::getParent)
        .anyMatch(EmrLogs::isOtherLogs);
  }
}
