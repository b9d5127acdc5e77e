package io.jobfit.ingest;

import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.io.Serializable;

/** A job's profile that came as a file. */
record ImportedProfile(EncodedProfile profile, SourceFile file) implements Serializable {

  /** Of two for one job, the first by path is stored. */
  ImportedProfile orEarlier(ImportedProfile other) {
    return file.path().compareTo(other.file.path()) <= 0 ? this : other;
  }

  SourceEntry entry(ImportedProfile stored) {
    return file.equals(stored.file)
        ? LedgerEntries.of(profile.run().cluster(), file, Outcome.INGESTED, "")
        : LedgerEntries.of(
            profile.run().cluster(),
            file,
            Outcome.SKIPPED,
            Problem.duplicateProfile(stored.file.path()));
  }
}
