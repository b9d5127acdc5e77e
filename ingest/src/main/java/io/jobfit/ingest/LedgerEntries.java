package io.jobfit.ingest;

import io.jobfit.core.files.SourceFile;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.util.Comparator;
import java.util.List;

/** Makes the ledger's entries. */
final class LedgerEntries {
  /** No file has this time, so one that is entered with it is read again by the next run. */
  private static final long NEVER = -1;

  private static final List<Outcome> WEAKEST_FIRST =
      List.of(Outcome.SKIPPED, Outcome.INGESTED, Outcome.FAILED);
  private static final Comparator<SourceEntry> WEIGHT =
      Comparator.<SourceEntry>comparingInt(entry -> WEAKEST_FIRST.indexOf(entry.outcome()))
          .thenComparing(SourceEntry::reason);

  private LedgerEntries() {}

  static FileStamp stamp(SourceFile file) {
    return new FileStamp(file.path(), file.size(), file.modifiedMs());
  }

  /** For a file that the file system would not give, through no fault of its content. */
  static SourceFile toRetry(SourceFile file) {
    return new SourceFile(file.path(), file.size(), NEVER);
  }

  static SourceEntry of(String cluster, SourceFile file, Outcome outcome, String reason) {
    return new SourceEntry(cluster, stamp(file), outcome, reason, List.of(), null);
  }

  /** Joins what two stages, or two of its jobs, have to say about one file. */
  static SourceEntry merge(SourceEntry a, SourceEntry b) {
    SourceEntry weightier = WEIGHT.compare(a, b) >= 0 ? a : b;
    SourceEntry read = a.jobIds().isEmpty() ? b : a;
    return new SourceEntry(
        a.cluster(),
        weightier.file(),
        weightier.outcome(),
        weightier.reason(),
        read.jobIds(),
        read.conf());
  }
}
