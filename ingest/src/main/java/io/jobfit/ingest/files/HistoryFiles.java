package io.jobfit.ingest.files;

import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads runs straight from files, for questions that start neither Spark nor HBase. */
public final class HistoryFiles {
  /**
   * What the files held.
   *
   * @param runs oldest first. One that is incomplete is here, and its file among the problems
   * @param profiles those that were given as Starfish's XML, one for each job
   * @param skipped files that are no history and no cause for concern
   */
  public record Result(
      List<JobRun> runs,
      List<EncodedProfile> profiles,
      List<Problem> problems,
      List<Problem> skipped) {}

  private record Found(SourceFile file, JobRun run) {}

  private final Map<String, SourceFile> files = new TreeMap<>();
  private final Set<String> namedFiles = new HashSet<>();
  private final Map<String, Set<SourceFile>> companions = new HashMap<>();
  private final LogReaders readers;

  private final Map<String, EncodedProfile> profilesByPath = new ConcurrentSkipListMap<>();
  private final Set<SourceFile> tried = ConcurrentHashMap.newKeySet();
  private final Queue<Problem> problems = new ConcurrentLinkedQueue<>();
  private final Queue<Problem> skipped = new ConcurrentLinkedQueue<>();

  private HistoryFiles(List<String> paths, Engines engines) {
    this.readers = engines.readers();
    for (String path : paths) {
      list(InputFiles.SITE.root(path));
    }
    for (SourceFile file : files.values()) {
      note(file, companion -> true);
      readers
          .partOf(file)
          .ifPresent(log -> companions.computeIfAbsent(log, unused -> new HashSet<>()).add(file));
    }
  }

  /**
   * One run for each job id under these paths, and nothing from outside them.
   *
   * @throws BadInputException if a path does not exist
   */
  public static Result read(List<String> paths, String cluster, Engines engines) {
    return new HistoryFiles(paths, engines).result(cluster, false);
  }

  /**
   * As {@link #read}, but with a run for every file, and a history that is named by itself is given
   * the configuration beside it.
   */
  public static Result inspect(List<String> paths, String cluster, Engines engines) {
    HistoryFiles reader = new HistoryFiles(paths, engines);
    reader.namedFiles.stream()
        .map(path -> path.substring(0, path.lastIndexOf('/') + 1))
        .distinct()
        .forEach(reader::noteConfsIn);
    return reader.result(cluster, true);
  }

  private void list(String root) {
    InputFiles.SITE
        .walk(
            root,
            (folder, e) -> {
              problems.add(new Problem(folder, FileErrors.describe(e)));
              return Stream.empty();
            })
        .forEach(file -> files.put(file.path(), file));
    if (files.containsKey(root)) {
      namedFiles.add(root);
    }
  }

  private void noteConfsIn(String folder) {
    try {
      InputFiles.SITE.list(folder).stream()
          .filter(child -> !child.isDirectory())
          .forEach(file -> note(InputFiles.source(file), Companion::isConf));
    } catch (IOException e) {
      skipped.add(
          new Problem(folder, "not searched for configurations: " + FileErrors.describe(e)));
    }
  }

  private void note(SourceFile file, Predicate<Companion> wanted) {
    readers
        .asCompanion(file)
        .filter(wanted)
        .ifPresent(
            companion ->
                companions.computeIfAbsent(companion.jobId(), unused -> new HashSet<>()).add(file));
  }

  private Result result(String cluster, boolean everyFile) {
    List<Found> found =
        new ArrayList<>(files.values())
            .parallelStream()
                .filter(file -> readers.asCompanion(file).isEmpty())
                .flatMap(file -> readHistory(file, cluster).stream())
                .toList();
    Map<String, Found> best = new HashMap<>();
    for (Found one : found) {
      best.merge(
          one.run().jobId(),
          one,
          (a, b) -> readers.compareCompleteness(a.run(), b.run()) >= 0 ? a : b);
    }
    List<JobRun> runs = new ArrayList<>();
    best.values().forEach(winner -> runs.add(winner.run()));
    for (Found one : found) {
      Found winner = best.getOrDefault(one.run().jobId(), one);
      if (!winner.equals(one)) {
        if (everyFile) {
          runs.add(one.run());
        }
        if (!everyFile || sameJob(one.run(), winner.run())) {
          problems.add(
              new Problem(
                  one.file().path(), Problem.duplicateOf(one.run().jobId(), winner.file().path())));
        }
      }
    }
    for (SourceFile file : files.values()) {
      if (!tried.contains(file)) {
        readers
            .asCompanion(file)
            .ifPresent(companion -> skipped.add(new Problem(file.path(), companion.whyUnused())));
      }
    }
    runs.sort(JobRun.OLDEST_FIRST);
    return new Result(List.copyOf(runs), profiles(), sorted(problems), sorted(skipped));
  }

  private List<EncodedProfile> profiles() {
    Map<String, String> firstPaths = new HashMap<>();
    List<EncodedProfile> profiles = new ArrayList<>();
    profilesByPath.forEach(
        (path, profile) -> {
          String first = firstPaths.putIfAbsent(profile.run().jobId(), path);
          if (first == null) {
            profiles.add(profile);
          } else {
            problems.add(new Problem(path, Problem.duplicateProfile(first)));
          }
        });
    return List.copyOf(profiles);
  }

  private List<Found> readHistory(SourceFile file, String cluster) {
    LogContent content =
        readers.read(
            file, cluster, job -> companions.getOrDefault(job, Set.of()), InputFiles.SITE::open);
    EncodedProfile profile = content.profile();
    if (profile != null) {
      profilesByPath.put(file.path(), profile);
    }
    if (content.verdict() != FileVerdict.WHOLE) {
      boolean harmless =
          content.verdict() == FileVerdict.UNRELATED
              && (file.reasonToSkip() != null || !namedFiles.contains(file.path()));
      (harmless ? skipped : problems).add(new Problem(file.path(), content.reason()));
    }
    for (LogContent.ParsedJob job : content.jobs()) {
      for (LogContent.CompanionReport report : job.companions()) {
        tried.add(report.file());
        if (report.verdict() != FileVerdict.WHOLE) {
          (report.verdict() == FileVerdict.UNRELATED ? skipped : problems)
              .add(new Problem(report.file().path(), report.reason()));
        }
      }
    }
    return content.jobs().stream().map(job -> new Found(file, job.run())).toList();
  }

  private boolean sameJob(JobRun lesser, JobRun greater) {
    return lesser.status() == RunStatus.INCOMPLETE
        || readers.engines().of(lesser).reader().isSameJob(lesser, greater);
  }

  private static List<Problem> sorted(Queue<Problem> problems) {
    return problems.stream()
        .distinct()
        .sorted(Comparator.comparing(Problem::path).thenComparing(Problem::reason))
        .toList();
  }
}
