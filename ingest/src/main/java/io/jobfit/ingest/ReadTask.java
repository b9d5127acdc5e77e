package io.jobfit.ingest;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.LogContent.CompanionReport;
import io.jobfit.core.files.SourceFile;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SourceEntry.Outcome;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A file that may be a history, with all that is needed to read it.
 *
 * @param companions the configurations and traces of each job that the file is thought to hold
 */
record ReadTask(SourceFile file, Map<String, List<SourceFile>> companions) implements Serializable {

  /**
   * What the file gave.
   *
   * @param entries for the file, and for each configuration or trace that was left out
   * @param misnamed if the file needs the companions of other jobs than was thought, the file with
   *     those jobs. It then gave nothing else, and must be assigned again
   */
  record Reading(
      List<ParsedRun> parsedRuns,
      List<SourceEntry> entries,
      @Nullable ImportedProfile imported,
      @Nullable ListedFile misnamed)
      implements Serializable {}

  /** The configuration that the ledger notes for the file: the nearest, of its first job. */
  @Nullable FileStamp nearestConf(List<String> jobIds, LogReaders readers) {
    return jobIds.isEmpty()
        ? null
        : file.nearestFirst(companionsOf(jobIds.get(0))).stream()
            .filter(other -> readers.asCompanion(other).filter(Companion::isConf).isPresent())
            .findFirst()
            .map(LedgerEntries::stamp)
            .orElse(null);
  }

  Reading read(String cluster, InputFiles files, Engines engines) {
    Set<String> asked = new HashSet<>();
    Function<String, Collection<SourceFile>> noting =
        jobId -> {
          asked.add(jobId);
          return companionsOf(jobId);
        };
    LogContent content = engines.readers().read(file, cluster, noting, files::open);
    List<String> jobIds = content.jobs().stream().map(job -> job.run().jobId()).distinct().toList();
    SourceEntry entry =
        new SourceEntry(
            cluster,
            LedgerEntries.stamp(toEnter(file, content.verdict())),
            outcome(content.verdict()),
            content.reason(),
            jobIds,
            nearestConf(jobIds, engines.readers()));
    if (!companions.keySet().containsAll(asked)) {
      return new Reading(List.of(), List.of(), null, new ListedFile(file, entry));
    }
    List<SourceEntry> entries = new ArrayList<>(List.of(entry));
    List<ParsedRun> parsedRuns = new ArrayList<>();
    for (LogContent.ParsedJob job : content.jobs()) {
      List<SourceFile> used = new ArrayList<>();
      for (CompanionReport report : job.companions()) {
        if (report.verdict() == FileVerdict.WHOLE) {
          used.add(report.file());
        } else {
          entries.add(
              LedgerEntries.of(
                  cluster,
                  toEnter(report.file(), report.verdict()),
                  outcome(report.verdict()),
                  report.reason()));
        }
      }
      parsedRuns.add(new ParsedRun(job.run().jobId(), engines.encode(job.run()), file, used));
    }
    EncodedProfile profile = content.profile();
    return new Reading(
        parsedRuns, entries, profile == null ? null : new ImportedProfile(profile, file), null);
  }

  /** A whole history stays skipped unless one of its runs is stored. */
  private static Outcome outcome(FileVerdict verdict) {
    return switch (verdict) {
      case DAMAGED, UNREADABLE -> Outcome.FAILED;
      case WHOLE, FOREIGN, UNRELATED -> Outcome.SKIPPED;
    };
  }

  private static SourceFile toEnter(SourceFile file, FileVerdict verdict) {
    return verdict == FileVerdict.UNREADABLE ? LedgerEntries.toRetry(file) : file;
  }

  private List<SourceFile> companionsOf(String jobId) {
    return companions.getOrDefault(jobId, List.of());
  }
}
