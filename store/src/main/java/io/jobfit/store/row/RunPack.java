package io.jobfit.store.row;

/**
 * A file of runs of one cluster and day, which published folders share.
 *
 * @param path within the folder that {@code --out} names
 * @param latestMs when the last of its runs started
 */
public record RunPack(
    String path, long length, String cluster, String firstJobId, String lastJobId, long latestMs) {
  public boolean mayHold(String jobId) {
    return firstJobId.compareTo(jobId) <= 0 && jobId.compareTo(lastJobId) <= 0;
  }
}
