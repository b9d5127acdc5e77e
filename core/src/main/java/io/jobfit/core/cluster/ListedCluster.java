package io.jobfit.core.cluster;

import java.util.List;

/**
 * One cluster of a cluster file.
 *
 * @param history empty if the file gives none
 * @param where its file and line
 */
public record ListedCluster(ClusterSpec spec, List<String> history, String where) {
  public ListedCluster {
    history = List.copyOf(history);
  }
}
