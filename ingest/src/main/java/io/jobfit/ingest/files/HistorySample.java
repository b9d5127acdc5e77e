package io.jobfit.ingest.files;

import com.google.common.io.ByteStreams;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.JobRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;

/**
 * A quick look at a cluster's history, however large: its oldest and newest folders are listed, and
 * the start of the newest logs of each kind is read.
 *
 * @param spans of each root that has a file
 * @param unreadable files and folders that the file system refused
 * @param damaged among the logs that were read whole
 */
public record HistorySample(
    Map<String, Span> spans, List<JobRun> runs, List<Problem> unreadable, List<Problem> damaged) {
  private static final int MOST_BRANCHES = 32;
  private static final int MOST_FILES = 20_000;

  private static final int LOGS_OF_A_KIND = 4;
  private static final int MOST_BYTES = 8 << 20;

  /**
   * The files that were seen under a root.
   *
   * @param whole whether those are all
   */
  public record Span(long files, boolean whole, long oldestMs, long newestMs) {}

  public static HistorySample of(List<String> roots, Engines engines) {
    HistorySample sample =
        new HistorySample(
            new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<SourceFile> files = new ArrayList<>();
    for (String root : roots) {
      List<SourceFile> its = new ArrayList<>();
      boolean whole = sample.list(root, MOST_BRANCHES, true, its);
      LongSummaryStatistics times =
          its.stream().mapToLong(SourceFile::modifiedMs).summaryStatistics();
      if (!its.isEmpty()) {
        sample.spans.put(root, new Span(its.size(), whole, times.getMin(), times.getMax()));
      }
      files.addAll(its);
    }
    sample.read(files, engines.readers());
    return sample;
  }

  /**
   * Shares so many branches among a folder's children. Their names sort by date, so where there are
   * too many it takes the first and the last ones. Returns whether it left nothing out.
   */
  private boolean list(String folder, int branches, boolean oldest, List<SourceFile> found) {
    List<FileStatus> children;
    try {
      children = InputFiles.SITE.list(folder, MOST_FILES);
    } catch (IOException e) {
      unreadable.add(new Problem(folder, FileErrors.describe(e)));
      return false;
    }
    children.stream()
        .filter(child -> !child.isDirectory())
        .map(InputFiles::source)
        .filter(file -> file.reasonToSkip() == null)
        .forEach(found::add);
    List<String> folders = InputFiles.foldersToSearch(children).sorted().toList();
    int taken = Math.min(branches, folders.size());
    boolean whole = children.size() < MOST_FILES && taken == folders.size();
    for (int i = 0; i < taken; i++) {
      boolean first = oldest && i == 0;
      whole &=
          list(folders.get(first ? 0 : folders.size() - taken + i), branches / taken, first, found);
    }
    return whole;
  }

  /** Each engine starts the names of its logs with words of its own. */
  private void read(List<SourceFile> files, LogReaders readers) {
    Map<String, List<SourceFile>> related = new HashMap<>();
    Map<String, Set<String>> logsByKind = new LinkedHashMap<>();
    files.sort(
        Comparator.comparingLong(SourceFile::modifiedMs)
            .thenComparing(SourceFile::path)
            .reversed());
    for (SourceFile file : files) {
      Optional<String> job = readers.asCompanion(file).map(Companion::jobId);
      String key = job.or(() -> readers.partOf(file)).orElse(file.path());
      related.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
      if (job.isEmpty()) {
        boolean known = readers.partOf(file).or(() -> readers.jobInName(file)).isPresent();
        String kind = known ? file.name().replaceFirst("(?s)\\P{Alpha}.*", "") : "";
        logsByKind.computeIfAbsent(kind, unused -> new LinkedHashSet<>()).add(key);
      }
    }
    Function<String, Collection<SourceFile>> companions =
        key -> related.getOrDefault(key, List.of());
    logsByKind.values().stream()
        .flatMap(logs -> logs.stream().limit(LOGS_OF_A_KIND))
        .distinct()
        .forEach(log -> read(companions.apply(log), companions, readers));
  }

  private void read(
      Collection<SourceFile> parts,
      Function<String, Collection<SourceFile>> companions,
      LogReaders readers) {
    boolean whole = parts.stream().mapToLong(SourceFile::size).sum() <= MOST_BYTES;
    long bytesEach = whole ? MOST_BYTES : MOST_BYTES / parts.size();
    FileOpener start = path -> ByteStreams.limit(InputFiles.SITE.open(path), bytesEach);
    for (SourceFile part : parts) {
      LogContent content = readers.read(part, ClusterSpec.DEFAULT_NAME, companions, start);
      note(part, content.verdict(), content.reason(), whole);
      for (LogContent.ParsedJob job : content.jobs()) {
        runs.add(job.run());
        job.companions()
            .forEach(other -> note(other.file(), other.verdict(), other.reason(), whole));
      }
    }
  }

  private void note(SourceFile file, FileVerdict verdict, String reason, boolean whole) {
    if (verdict == FileVerdict.UNREADABLE) {
      unreadable.add(new Problem(file.path(), reason));
    } else if (verdict == FileVerdict.DAMAGED && whole) {
      damaged.add(new Problem(file.path(), reason));
    }
  }
}
