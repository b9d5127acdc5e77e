package io.jobfit.cli.batch;

import io.jobfit.ingest.IngestResult;
import io.jobfit.publish.PublishResult;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.Problems;
import io.jobfit.sizing.SweepResult;
import org.jspecify.annotations.Nullable;

/**
 * What a batch run did. A step that did not run is null.
 *
 * @param runsStored the store's total
 */
public record Report(
    @Nullable IngestResult ingest,
    @Nullable SweepResult sweep,
    @Nullable GridResult grid,
    @Nullable PublishResult publish,
    long runsStored) {

  /** What the model failed on, in the sweep and in its grid. */
  public Problems problems() {
    Problems tuning = sweep == null ? Problems.NONE : sweep.problems();
    return grid == null ? tuning : tuning.plus(grid.problems());
  }

  /** Whether the history's paths held no file that could be read, tonight or before. */
  public boolean nothingRead() {
    return ingest != null && Pipeline.nothingRead(ingest);
  }
}
