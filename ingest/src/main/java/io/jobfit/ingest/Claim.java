package io.jobfit.ingest;

import io.jobfit.core.run.Run;
import io.jobfit.ingest.files.Runs;
import io.jobfit.ingest.files.SourceFile;
import io.jobfit.ingest.files.TraceFiles;
import io.jobfit.store.RunAccess;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.RunKey;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One file's account of a job.
 *
 * @param encoded the run. As objects it would cost Spark more to weigh and to shuffle than to read
 * @param companions the configuration and the traces that went into it
 */
@SuppressWarnings("ArrayRecordComponent") // Claims are never compared.
record Claim(String jobId, byte[] encoded, SourceFile history, List<SourceFile> companions)
    implements Serializable {
  /** Among equals the first path wins, so {@code done} comes before {@code done_intermediate}. */
  private static final Comparator<Claim> BEST_FIRST =
      Comparator.comparing(Claim::run, Runs.COMPLETENESS.reversed())
          .thenComparing(claim -> claim.history().path());

  static Claim of(Run run, SourceFile history, List<SourceFile> companions) {
    return new Claim(run.jobId(), Codecs.RUN.encode(run), history, companions);
  }

  private Run run() {
    return Codecs.RUN.decode(encoded);
  }

  /** Stores the best account of one job, unless a better is stored, and says what that means. */
  static List<SourceEntry> settle(Iterable<Claim> ofOneJob, RunAccess runs) throws IOException {
    List<Claim> claims = new ArrayList<>();
    ofOneJob.forEach(claims::add);
    claims.sort(BEST_FIRST);
    Claim best = claims.get(0);
    Run claimed = best.run();
    StoredRun stored = runs.find(RunKey.of(claimed)).orElse(null);
    if (stored == null || best.replaces(claimed, stored)) {
      Run run = stored == null ? claimed : TraceFiles.keeping(stored.run(), claimed);
      stored = new StoredRun(run, best.history().path());
      runs.save(stored);
    }
    String cluster = claimed.cluster();
    List<SourceEntry> entries = new ArrayList<>();
    for (Claim claim : claims) {
      boolean won = claim.history().maskedPath().equals(stored.path());
      Outcome outcome = won ? Outcome.INGESTED : Outcome.SKIPPED;
      String reason = won ? "" : Runs.duplicateOf(best.jobId(), stored.path());
      entries.add(Entries.of(cluster, claim.history(), outcome, reason));
      claim.companions().forEach(file -> entries.add(Entries.of(cluster, file, outcome, reason)));
    }
    return entries;
  }

  /**
   * An equal replaces what is stored, which follows a file that has moved. So does a file that was
   * rewritten, unless it has lost its end or its configuration.
   */
  private boolean replaces(Run run, StoredRun stored) {
    return Runs.COMPLETENESS.compare(run, stored.run()) >= 0
        || (history.maskedPath().equals(stored.path())
            && run.status() != Run.Status.INCOMPLETE
            && (run.conf() != null || stored.run().conf() == null));
  }
}
