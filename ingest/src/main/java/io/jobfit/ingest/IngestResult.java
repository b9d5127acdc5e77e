package io.jobfit.ingest;

import io.jobfit.core.files.Problem;
import java.util.List;

/**
 * What became of the files. Configurations, traces and profiles are files too. One that was skipped
 * or that failed counts as such in every run that sees it, though it is not read again until it
 * changes.
 *
 * @param unchanged ingested by an earlier run
 * @param runsStored the store's total
 * @param failures the first {@link #MAX_NAMED} failed files, by path. The ledger has them all
 * @param skips as many skipped files, but for checksums, summaries and temporary files
 */
public record IngestResult(
    long ingested,
    long unchanged,
    long skipped,
    long failed,
    long runsStored,
    List<Problem> failures,
    List<Problem> skips) {

  public static final int MAX_NAMED = 1000;

  public IngestResult {
    failures = List.copyOf(failures);
    skips = List.copyOf(skips);
  }

  IngestResult with(long runs) {
    return new IngestResult(ingested, unchanged, skipped, failed, runs, failures, skips);
  }

  public long seen() {
    return ingested + unchanged + skipped + failed;
  }
}
