package io.jobfit.ingest;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.jobfit.core.files.Problem;
import io.jobfit.ingest.FileOutcome.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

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
    List<Problem> skips)
    implements Serializable {
  public static final int MAX_NAMED = 1000;

  public IngestResult {
    failures = List.copyOf(failures);
    skips = List.copyOf(skips);
  }

  /** Of some files, without the store's total. */
  static IngestResult of(Iterator<FileOutcome.Counted> files) {
    Multiset<Tally> counts = EnumMultiset.create(Tally.class);
    List<Problem> failures = new ArrayList<>();
    List<Problem> skips = new ArrayList<>();
    files.forEachRemaining(
        file -> {
          counts.add(file.tally());
          if (file.problem() != null) {
            (file.tally() == Tally.FAILED ? failures : skips).add(file.problem());
          }
        });
    return new IngestResult(
        counts.count(Tally.INGESTED),
        counts.count(Tally.UNCHANGED),
        counts.count(Tally.SKIPPED),
        counts.count(Tally.FAILED),
        0,
        first(failures, List.of()),
        first(skips, List.of()));
  }

  IngestResult plus(IngestResult other) {
    return new IngestResult(
        ingested + other.ingested,
        unchanged + other.unchanged,
        skipped + other.skipped,
        failed + other.failed,
        runsStored,
        first(failures, other.failures),
        first(skips, other.skips));
  }

  private static List<Problem> first(List<Problem> some, List<Problem> more) {
    return Stream.concat(some.stream(), more.stream())
        .sorted(Comparator.comparing(Problem::path))
        .limit(MAX_NAMED)
        .toList();
  }

  IngestResult with(long runs) {
    return new IngestResult(ingested, unchanged, skipped, failed, runs, failures, skips);
  }

  public long seen() {
    return ingested + unchanged + skipped + failed;
  }

  /** With a later reading, of another cluster. */
  public IngestResult followedBy(IngestResult later) {
    return plus(later).with(later.runsStored);
  }
}
