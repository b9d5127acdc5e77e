package io.jobfit.store.snapshot;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.run.JobRun;
import io.jobfit.store.row.FamilyName;
import java.util.List;

/** The runs of a snapshot, in the layout of its format. */
sealed interface SnapshotRuns permits RunPacks, FormatOneRuns {
  /** As {@link Snapshot#find}, in any order. */
  List<JobRun> find(String key);

  /** As {@link Snapshot#latest}. */
  List<JobRun> latest(double seconds);

  List<FamilyName> families();

  <T> List<T> imported(String jobId, Codec<T> kind);
}
