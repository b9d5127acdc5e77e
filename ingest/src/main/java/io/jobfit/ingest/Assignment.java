package io.jobfit.ingest;

import io.jobfit.ingest.conf.RawConf;
import io.jobfit.ingest.files.Content;
import io.jobfit.ingest.files.Runs;
import io.jobfit.ingest.files.SourceFile;
import io.jobfit.ingest.history.JobLog;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that may be a history, with all that is needed to read it.
 *
 * @param confs the configurations of each job that the file is thought to hold
 */
record Assignment(SourceFile file, Map<String, List<SourceFile>> confs) implements Serializable {

  /**
   * What the file gave.
   *
   * @param entries for the file, and for each configuration that could not be read
   * @param misnamed if the file holds other jobs than was thought, the file with those jobs. It
   *     then gave nothing else, and must be assigned again
   */
  record Reading(List<Claim> claims, List<SourceEntry> entries, @Nullable Listed misnamed)
      implements Serializable {}

  /** The configuration that the ledger notes for the file: the nearest, of its first job. */
  @Nullable FileStamp nearestConf(List<String> jobIds) {
    List<SourceFile> nearest = jobIds.isEmpty() ? List.of() : confsOf(jobIds.get(0));
    return nearest.isEmpty() ? null : Entries.stamp(nearest.get(0));
  }

  Reading read(String cluster, Storages storages) {
    Content content = Content.of(file, storages.forPath(file.path()));
    List<String> jobIds = content.jobs().stream().map(JobLog::jobId).distinct().toList();
    // A whole history stays skipped unless one of its runs is stored.
    Outcome outcome =
        switch (content.verdict()) {
          case DAMAGED, UNREADABLE -> Outcome.FAILED;
          case WHOLE, FOREIGN, UNRELATED -> Outcome.SKIPPED;
        };
    boolean retry = content.verdict() == Content.Verdict.UNREADABLE;
    FileStamp stamp = Entries.stamp(retry ? Entries.toRetry(file) : file);
    SourceEntry entry =
        new SourceEntry(cluster, stamp, outcome, content.reason(), jobIds, nearestConf(jobIds));
    if (!confs.keySet().containsAll(jobIds)) {
      return new Reading(List.of(), List.of(), new Listed(file, entry));
    }
    List<SourceEntry> entries = new ArrayList<>(List.of(entry));
    List<Claim> claims = new ArrayList<>();
    for (JobLog log : content.jobs()) {
      claims.add(claim(log, cluster, storages, entries));
    }
    return new Reading(claims, entries, null);
  }

  private Claim claim(JobLog log, String cluster, Storages storages, List<SourceEntry> entries) {
    for (SourceFile conf : confsOf(log.jobId())) {
      try {
        RawConf raw = Content.conf(conf.path(), storages.forPath(conf.path()));
        return new Claim(Runs.of(log, raw, cluster), file, conf);
      } catch (IOException e) {
        SourceFile failed = Content.isDamage(e) ? conf : Entries.toRetry(conf);
        entries.add(Entries.of(cluster, failed, Outcome.FAILED, Content.reason(e)));
      }
    }
    return new Claim(Runs.of(log, null, cluster), file, null);
  }

  private List<SourceFile> confsOf(String jobId) {
    return Runs.nearestFirst(confs.getOrDefault(jobId, List.of()), file);
  }
}
