package io.jobfit.cli.batch;

import io.jobfit.core.Problems;
import io.jobfit.extract.ExtractResult;
import io.jobfit.ingest.IngestResult;
import io.jobfit.matching.MatchResult;
import io.jobfit.publish.PublishResult;
import io.jobfit.publish.folder.Pruning;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.QueryStep;
import io.jobfit.sizing.SweepResult;
import io.jobfit.training.TrainResult;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a batch run did. A step that did not run is null.
 *
 * @param idleClusters those whose history held nothing that could be read, where others did
 * @param runsStored the store's total
 * @param runsDeleted null if all runs are kept
 * @param modelsDeleted null if all versions of the models are kept
 */
public record BatchResult(
    @Nullable IngestResult ingest,
    List<String> idleClusters,
    @Nullable ExtractResult extract,
    @Nullable TrainResult train,
    @Nullable MatchResult match,
    @Nullable SweepResult sweep,
    @Nullable GridResult grid,
    QueryStep.@Nullable QueryStepResult queries,
    @Nullable PublishResult publish,
    long runsStored,
    @Nullable Long runsDeleted,
    @Nullable Long modelsDeleted) {

  /** What the model failed on, in any step. */
  public Problems problems() {
    return (extract == null ? Problems.NONE : extract.problems())
        .plus(train == null ? Problems.NONE : train.problems())
        .plus(match == null ? Problems.NONE : match.problems())
        .plus(sweep == null ? Problems.NONE : sweep.problems())
        .plus(grid == null ? Problems.NONE : grid.problems())
        .plus(queries == null ? Problems.NONE : queries.problems());
  }

  /** A sentence for each entry of the policy or the grid that names nothing. */
  public List<String> unmatched() {
    return Stream.concat(
            sweep == null ? Stream.empty() : sweep.unmatched().stream(),
            grid == null ? Stream.empty() : grid.unmatched().stream())
        .toList();
  }

  /** Null if nothing was published, or all folders are kept. */
  public @Nullable Pruning pruning() {
    return publish == null ? null : publish.pruning();
  }

  /** Whether the history's paths held no file that could be read, tonight or before. */
  public boolean nothingRead() {
    return ingest != null && Pipeline.nothingRead(ingest);
  }
}
