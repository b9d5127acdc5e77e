package io.jobfit.ingest;

import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.row.SourceEntry;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that is there now.
 *
 * @param known the ledger's entry, unless the file is new or has changed since
 */
record ListedFile(SourceFile file, @Nullable SourceEntry known) implements Serializable {

  /** Given the entry for its path. */
  static ListedFile of(SourceFile file, @Nullable SourceEntry entry, LogReaders readers) {
    return new ListedFile(
        file,
        entry != null
                && entry.reader() == readers.version()
                && entry.file().size() == file.size()
                && entry.file().modifiedMs() == file.modifiedMs()
            ? entry
            : null);
  }

  /** Whether the file is new or changed, or a trace that has yet to meet its history. */
  boolean touchesItsJob(LogReaders readers) {
    return known == null
        || readers
            .asCompanion(file)
            .filter(companion -> !companion.isConf())
            .map(Companion::whyUnused)
            .filter(known.reason()::equals)
            .isPresent();
  }

  /** Its jobs, and the log that it is a part of. */
  Stream<String> groups(LogReaders readers) {
    return Stream.concat(jobs(readers).stream(), readers.partOf(file).stream());
  }

  /** The jobs that the file is about: known from the last reading, or guessed from its name. */
  private List<String> jobs(LogReaders readers) {
    String id = readers.asCompanion(file).map(Companion::jobId).orElse(null);
    if (id == null && known != null) {
      return known.jobIds();
    }
    if (id == null && file.reasonToSkip() == null) {
      id = readers.jobInName(file).orElse(null);
    }
    return id == null ? List.of() : List.of(id);
  }
}
