package io.jobfit.ingest;

import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What became of one file.
 *
 * @param fresh whether this run decided it, so that the ledger has yet to hear of it
 * @param routine whether the file is of a kind that is always skipped
 */
record FileOutcome(SourceEntry entry, boolean fresh, boolean routine) implements Serializable {

  /** The counts of a result. */
  enum Tally {
    INGESTED,
    UNCHANGED,
    SKIPPED,
    FAILED
  }

  /**
   * A file as the result counts it.
   *
   * @param problem null unless the result may name it
   */
  record Counted(Tally tally, @Nullable Problem problem) implements Serializable {}

  static FileOutcome of(
      String cluster, ListedFile listed, @Nullable SourceEntry decided, LogReaders readers) {
    boolean routine = listed.file().reasonToSkip() != null;
    SourceEntry known = listed.known();
    if (decided != null) {
      return new FileOutcome(decided, true, routine);
    }
    if (known != null) {
      return new FileOutcome(known, false, routine);
    }
    SourceFile file = listed.file();
    SourceEntry unread =
        readers
            .asCompanion(file)
            .map(
                companion ->
                    LedgerEntries.of(cluster, file, Outcome.SKIPPED, companion.whyUnused()))
            .orElseGet(
                () ->
                    LedgerEntries.of(
                        cluster,
                        LedgerEntries.toRetry(file),
                        Outcome.FAILED,
                        "changed while being read"));
    return new FileOutcome(unread, true, routine);
  }

  Tally tally() {
    return switch (entry.outcome()) {
      case INGESTED -> fresh ? Tally.INGESTED : Tally.UNCHANGED;
      case SKIPPED -> Tally.SKIPPED;
      case FAILED -> Tally.FAILED;
    };
  }

  boolean isNamed() {
    return entry.outcome() != Outcome.INGESTED && !routine;
  }

  Counted counted() {
    return new Counted(tally(), isNamed() ? problem() : null);
  }

  Problem problem() {
    return new Problem(entry.file().path(), entry.reason());
  }
}
