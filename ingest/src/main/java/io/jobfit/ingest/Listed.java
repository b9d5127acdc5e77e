package io.jobfit.ingest;

import io.jobfit.ingest.files.SourceFile;
import io.jobfit.ingest.files.TraceFiles;
import io.jobfit.store.row.SourceEntry;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that is there now.
 *
 * @param known the ledger's entry, unless the file is new or has changed since
 */
record Listed(SourceFile file, @Nullable SourceEntry known) implements Serializable {

  static Listed of(SourceFile file, @Nullable SourceEntry entry) {
    return new Listed(
        file,
        entry != null
                && entry.reader() == SourceEntry.READER
                && entry.file().equals(Entries.stamp(file))
            ? entry
            : null);
  }

  /** Whether the file is new or changed, or a trace that has yet to meet its history. */
  boolean touchesItsJob() {
    return known == null || known.reason().equals(TraceFiles.UNUSED);
  }

  /** The jobs that the file is about: known from the last reading, or guessed from its name. */
  List<String> jobs() {
    String id = file.companionOf();
    if (id == null && known != null) {
      return known.jobIds();
    }
    if (id == null && file.reasonToSkip() == null) {
      id = file.jobInName();
    }
    return id == null ? List.of() : List.of(id);
  }
}
