package io.jobfit.spark.reader;

import io.jobfit.contract.UserText;
import io.jobfit.core.engine.LogReader;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.RunStatus;
import io.jobfit.spark.events.EventReader;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reads Spark's event logs: single files, rolling folders, Databricks's folders, and zips of these.
 */
public final class SparkLogReader implements LogReader<SparkRun> {
  static final LogContent NOT_A_LOG =
      LogContent.without(FileVerdict.UNRELATED, "not a Spark event log");

  /** It is Spark's, and nothing is wrong with it. */
  static final LogContent NOT_BEGUN =
      LogContent.without(
          FileVerdict.WHOLE, "the log of a Spark application that has only just begun");

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Optional<Companion> asCompanion(SourceFile file) {
    return Optional.empty();
  }

  @Override
  public Optional<String> partOf(SourceFile file) {
    return PartName.of(file).map(PartName::log);
  }

  @Override
  public Optional<String> jobInName(SourceFile file) {
    return PartName.idIn(file);
  }

  @Override
  public Comparator<SparkRun> completeness() {
    return Comparator.comparing((SparkRun run) -> run.status() != RunStatus.INCOMPLETE)
        .thenComparing(SparkRun::hasConf)
        .thenComparingLong(run -> run.dag().durationMs())
        .thenComparingInt(SparkRun::tasks)
        .thenComparing(run -> !run.has(Trait.EVENTS_MISSING));
  }

  @Override
  public SparkRun merge(SparkRun stored, SparkRun reread) {
    return CompactedRuns.merge(stored, reread);
  }

  @Override
  public LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files) {
    try {
      return read(log, cluster, companions, files, true);
    } catch (RuntimeException e) {
      // Only the class: a message may quote the file.
      return LogContent.without(
          FileVerdict.UNREADABLE, "cannot be read: " + e.getClass().getName());
    }
  }

  private LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files,
      boolean mayBeArchive) {
    Optional<String> key = partOf(log);
    if (key.isPresent()) {
      return readPart(log, cluster, companions.apply(key.get()), files);
    }
    try (InputStream raw = files.open(log.path());
        LogText text = new LogText(raw)) {
      byte[] head = text.head();
      if (ZipArchive.recognizes(head)) {
        return mayBeArchive ? readArchive(log, cluster, files) : NOT_A_LOG;
      }
      if (EventReader.recognizes(head)) {
        return new EventLog(files).readSingle(log, text, cluster);
      }
      if (jobInName(log).isEmpty()) {
        return NOT_A_LOG;
      }
      return head.length == 0 && log.name().endsWith(".inprogress")
          ? NOT_BEGUN
          : LogContent.without(
              FileVerdict.DAMAGED,
              text.damage()
                  .orElse(
                      head.length == 0 ? "empty" : "not a Spark event log in any known format"));
    } catch (IOException e) {
      return LogContent.without(FileVerdict.UNREADABLE, FileErrors.describe(e));
    }
  }

  /** The first part reads them all. */
  private static LogContent readPart(
      SourceFile part, String cluster, Collection<SourceFile> siblings, FileOpener files) {
    Map<String, SourceFile> byPath = new TreeMap<>();
    siblings.forEach(file -> byPath.put(file.path(), file));
    byPath.put(part.path(), part);
    List<SourceFile> parts =
        byPath.values().stream()
            .sorted(Comparator.comparingLong(file -> PartName.of(file).orElseThrow().number()))
            .toList();
    if (!parts.get(0).equals(part)) {
      return LogContent.without(
          FileVerdict.WHOLE, "a part of the log that begins in " + parts.get(0).name());
    }
    return PartName.of(part).orElseThrow().hasEvents()
        ? new EventLog(files).readParts(parts, cluster)
        : LogContent.without(
            FileVerdict.DAMAGED, "the status file of a rolling log whose events are missing");
  }

  /** The archive has the verdict of the first of its files that is not whole. */
  private LogContent readArchive(SourceFile file, String cluster, FileOpener files)
      throws IOException {
    try (ZipArchive archive = new ZipArchive(file, files)) {
      List<SourceFile> entries =
          archive.list().stream().filter(entry -> entry.reasonToSkip() == null).toList();
      if (entries.isEmpty()) {
        return NOT_A_LOG;
      }
      Map<String, List<SourceFile>> parts =
          entries.stream().collect(Collectors.groupingBy(entry -> partOf(entry).orElse("")));
      Map<String, SparkRun> runs = new TreeMap<>();
      List<LogContent.CompanionReport> reports = new ArrayList<>();
      for (SourceFile entry : entries) {
        LogContent content =
            read(entry, cluster, key -> parts.getOrDefault(key, List.of()), archive, false);
        reports.add(new LogContent.CompanionReport(entry, content.verdict(), content.reason()));
        for (LogContent.ParsedJob job : content.jobs()) {
          runs.merge(
              job.run().jobId(),
              (SparkRun) job.run(),
              (a, b) -> completeness().compare(a, b) >= 0 ? a : b);
          reports.addAll(job.companions());
        }
      }
      List<LogContent.ParsedJob> jobs =
          runs.values().stream().map(run -> new LogContent.ParsedJob(run, List.of())).toList();
      if (archive.isBroken()) {
        return new LogContent(FileVerdict.DAMAGED, "the zip is cut short or corrupt", jobs, null);
      }
      return reports.stream()
          .filter(
              report ->
                  report.verdict() == FileVerdict.DAMAGED
                      || report.verdict() == FileVerdict.UNREADABLE)
          .findFirst()
          .map(
              report ->
                  new LogContent(
                      report.verdict(),
                      UserText.maskPath(report.file().name()) + ": " + report.reason(),
                      jobs,
                      null))
          .orElseGet(
              () -> jobs.isEmpty() ? NOT_BEGUN : new LogContent(FileVerdict.WHOLE, "", jobs, null));
    }
  }
}
