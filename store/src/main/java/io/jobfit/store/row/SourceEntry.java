package io.jobfit.store.row;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one file, when it was read as part of one cluster's history.
 *
 * @param reason why it was skipped or failed; may be empty for a file that was ingested
 * @param jobIds the jobs that it held
 * @param conf the configuration that it was read with; null when there was none
 * @param reader the version of the readers that read it; 0 until it is stored
 */
public record SourceEntry(
    String cluster,
    FileStamp file,
    Outcome outcome,
    String reason,
    List<String> jobIds,
    @Nullable FileStamp conf,
    int reader)
    implements Serializable {

  /** A skipped file is none that jobfit needs. A failed one should have been readable. */
  public enum Outcome {
    INGESTED,
    SKIPPED,
    FAILED
  }

  public SourceEntry {
    reason = UserText.maskPath(reason);
    jobIds = List.copyOf(jobIds);
  }

  public SourceEntry(
      String cluster,
      FileStamp file,
      Outcome outcome,
      String reason,
      List<String> jobIds,
      @Nullable FileStamp conf) {
    this(cluster, file, outcome, reason, jobIds, conf, 0);
  }

  public SourceEntry readBy(int version) {
    return new SourceEntry(cluster, file, outcome, reason, jobIds, conf, version);
  }

  /** The same entry, as another cluster's. */
  public SourceEntry in(String other) {
    return new SourceEntry(other, file, outcome, reason, jobIds, conf, reader);
  }
}
