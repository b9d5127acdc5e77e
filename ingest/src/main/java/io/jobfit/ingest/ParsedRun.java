package io.jobfit.ingest;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunStatus;
import io.jobfit.store.RunAccess;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * One file's account of a job.
 *
 * @param encoded the run. As objects it would cost Spark more to weigh and to shuffle than to read
 * @param companions the configuration and the traces that went into it
 */
@SuppressWarnings("ArrayRecordComponent") // Claims are never compared.
record ParsedRun(String jobId, byte[] encoded, SourceFile history, List<SourceFile> companions)
    implements Serializable {

  /** Settles some jobs. Most are new, so one call finds out which have a stored run. */
  static List<SourceEntry> settle(
      List<Iterable<ParsedRun>> jobs, String cluster, RunAccess runs, Engines engines)
      throws IOException {
    Set<RunKey> stored =
        runs.stored(
            jobs.stream().map(job -> new RunKey(cluster, job.iterator().next().jobId)).toList());
    List<SourceEntry> entries = new ArrayList<>();
    for (Iterable<ParsedRun> job : jobs) {
      entries.addAll(settle(job, stored, runs, engines));
    }
    return entries;
  }

  /** Stores the best account of one job, unless a better is stored, and says what that means. */
  private static List<SourceEntry> settle(
      Iterable<ParsedRun> ofOneJob, Set<RunKey> known, RunAccess runs, Engines engines)
      throws IOException {
    List<ParsedRun> parsedRuns = new ArrayList<>();
    ofOneJob.forEach(parsedRuns::add);
    LogReaders readers = engines.readers();
    // Among equals the first path wins, so done comes before done_intermediate.
    parsedRuns.sort(
        Comparator.comparing(
                (ParsedRun parsed) -> engines.decodeRun(parsed.encoded),
                (a, b) -> readers.compareCompleteness(b, a))
            .thenComparing(parsed -> parsed.history().path()));
    ParsedRun best = parsedRuns.get(0);
    JobRun claimed = engines.decodeRun(best.encoded);
    RunKey key = RunKey.of(claimed);
    StoredRun stored = known.contains(key) ? runs.find(key).orElse(null) : null;
    if (stored == null) {
      stored = new StoredRun(claimed, best.history().path());
      runs.save(stored, best.encoded);
    } else if (best.replaces(claimed, stored, readers)) {
      stored =
          new StoredRun(
              engines.of(claimed).reader().merge(stored.run(), claimed), best.history().path());
      runs.save(stored);
    }
    String cluster = claimed.cluster();
    List<SourceEntry> entries = new ArrayList<>();
    for (ParsedRun parsed : parsedRuns) {
      boolean won = parsed.history().maskedPath().equals(stored.path());
      Outcome outcome = won ? Outcome.INGESTED : Outcome.SKIPPED;
      String reason = won ? "" : Problem.duplicateOf(best.jobId(), stored.path());
      entries.add(LedgerEntries.of(cluster, parsed.history(), outcome, reason));
      parsed
          .companions()
          .forEach(file -> entries.add(LedgerEntries.of(cluster, file, outcome, reason)));
    }
    return entries;
  }

  /**
   * An equal replaces what is stored, which follows a file that has moved. So does a file that was
   * rewritten, unless it has lost its end or its configuration.
   */
  private boolean replaces(JobRun run, StoredRun stored, LogReaders readers) {
    return readers.compareCompleteness(run, stored.run()) >= 0
        || (history.maskedPath().equals(stored.path())
            && run.status() != RunStatus.INCOMPLETE
            && (run.hasConf() || !stored.run().hasConf()));
  }
}
