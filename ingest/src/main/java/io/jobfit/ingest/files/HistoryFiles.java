package io.jobfit.ingest.files;

import io.jobfit.core.BadInputException;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.run.JobConf;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.MistypedKeys;
import io.jobfit.ingest.conf.RawConf;
import io.jobfit.ingest.history.JobLog;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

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
      List<Run> runs, List<JobProfile> profiles, List<Problem> problems, List<Problem> skipped) {}

  private record Found(SourceFile file, Run run) {}

  private final Map<String, SourceFile> files = new TreeMap<>();
  private final Set<String> namedFiles = new HashSet<>();
  private final Map<String, Set<SourceFile>> confs = new HashMap<>();
  private final Map<String, Set<SourceFile>> traces = new HashMap<>();
  private final Map<String, JobProfile> profilesByPath = new ConcurrentSkipListMap<>();
  private final Set<SourceFile> tried = ConcurrentHashMap.newKeySet();
  private final Queue<Problem> problems = new ConcurrentLinkedQueue<>();
  private final Queue<Problem> skipped = new ConcurrentLinkedQueue<>();

  private HistoryFiles(List<String> paths) {
    for (String path : paths) {
      list(Storage.of(path).root(path));
    }
    for (SourceFile file : files.values()) {
      noteConf(file);
      String jobId = file.traceOf();
      if (jobId != null) {
        traces.computeIfAbsent(jobId, unused -> new HashSet<>()).add(file);
      }
    }
  }

  /**
   * One run for each job id under these paths, and nothing from outside them.
   *
   * @throws BadInputException if a path does not exist
   */
  public static Result read(List<String> paths, String cluster) {
    return new HistoryFiles(paths).result(cluster, false);
  }

  /**
   * As {@link #read}, but with a run for every file, and a history that is named by itself is given
   * the configuration beside it.
   */
  public static Result inspect(List<String> paths, String cluster) {
    HistoryFiles reader = new HistoryFiles(paths);
    reader.namedFiles.stream()
        .map(path -> path.substring(0, path.lastIndexOf('/') + 1))
        .distinct()
        .forEach(reader::noteConfsIn);
    return reader.result(cluster, true);
  }

  /**
   * Reads one configuration by itself.
   *
   * @throws BadInputException if it is missing or is no Hadoop configuration
   */
  public static JobConf readConf(String path) {
    Storage storage = Storage.of(path);
    try {
      RawConf conf = Content.conf(storage.root(path), storage);
      MistypedKeys.refuse(path, conf.keys());
      return conf.kept();
    } catch (IOException e) {
      throw new BadInputException(path + ": " + Content.reason(e), e);
    }
  }

  private void list(String root) {
    Deque<String> folders = new ArrayDeque<>(List.of(root));
    while (!folders.isEmpty()) {
      String folder = folders.pop();
      try {
        Storage.Listing listing = Storage.of(root).list(folder);
        listing.files().forEach(file -> files.put(file.path(), file));
        folders.addAll(listing.folders());
      } catch (IOException e) {
        problems.add(new Problem(folder, Storage.describe(e)));
      }
    }
    if (files.containsKey(root)) {
      namedFiles.add(root);
    }
  }

  private void noteConfsIn(String folder) {
    try {
      Storage.of(folder).list(folder).files().forEach(this::noteConf);
    } catch (IOException e) {
      skipped.add(new Problem(folder, "not searched for configurations: " + Storage.describe(e)));
    }
  }

  private void noteConf(SourceFile file) {
    String jobId = file.confOf();
    if (jobId != null) {
      confs.computeIfAbsent(jobId, unused -> new HashSet<>()).add(file);
    }
  }

  private Result result(String cluster, boolean everyFile) {
    List<Found> found =
        new ArrayList<>(files.values())
            .parallelStream()
                .filter(file -> file.companionOf() == null)
                .flatMap(file -> readHistory(file, cluster).stream())
                .toList();
    Map<String, Found> best = new HashMap<>();
    for (Found one : found) {
      best.merge(
          one.run().jobId(),
          one,
          (a, b) -> Runs.COMPLETENESS.compare(a.run(), b.run()) >= 0 ? a : b);
    }
    List<Run> runs = new ArrayList<>();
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
                  one.file().path(), Runs.duplicateOf(one.run().jobId(), winner.file().path())));
        }
      }
    }
    for (SourceFile file : files.values()) {
      if (file.companionOf() != null && !tried.contains(file)) {
        skipped.add(new Problem(file.path(), Runs.unused(file)));
      }
    }
    runs.sort(Run.OLDEST_FIRST);
    return new Result(List.copyOf(runs), profiles(), sorted(problems), sorted(skipped));
  }

  private List<JobProfile> profiles() {
    Map<String, String> firstPaths = new HashMap<>();
    List<JobProfile> profiles = new ArrayList<>();
    profilesByPath.forEach(
        (path, profile) -> {
          String first = firstPaths.putIfAbsent(profile.jobId(), path);
          if (first == null) {
            profiles.add(profile);
          } else {
            problems.add(new Problem(path, Runs.duplicateProfile(first)));
          }
        });
    return List.copyOf(profiles);
  }

  private List<Found> readHistory(SourceFile file, String cluster) {
    Content content = Content.of(file, Storage.of(file.path()), cluster);
    JobProfile profile = content.profile();
    if (profile != null) {
      profilesByPath.put(file.path(), profile);
    }
    if (content.verdict() != Content.Verdict.WHOLE) {
      boolean harmless =
          content.verdict() == Content.Verdict.UNRELATED
              && (file.reasonToSkip() != null || !namedFiles.contains(file.path()));
      (harmless ? skipped : problems).add(new Problem(file.path(), content.reason()));
    }
    return content.jobs().stream().map(log -> new Found(file, run(log, file, cluster))).toList();
  }

  private Run run(JobLog log, SourceFile history, String cluster) {
    RawConf conf = conf(log, history);
    List<SourceFile> own = Runs.nearestFirst(traces.getOrDefault(log.jobId(), Set.of()), history);
    TraceFiles.Result traced =
        TraceFiles.attach(Runs.of(log, conf, cluster), conf, own, Storage::of);
    for (TraceFiles.Report report : traced.reports()) {
      tried.add(report.file());
      if (report.verdict() != Content.Verdict.WHOLE) {
        (report.verdict() == Content.Verdict.UNRELATED ? skipped : problems)
            .add(new Problem(report.file().path(), report.reason()));
      }
    }
    return traced.run();
  }

  private @Nullable RawConf conf(JobLog log, SourceFile history) {
    for (SourceFile conf : Runs.nearestFirst(confs.getOrDefault(log.jobId(), Set.of()), history)) {
      tried.add(conf);
      try {
        return Content.conf(conf.path(), Storage.of(conf.path()));
      } catch (IOException e) {
        problems.add(new Problem(conf.path(), Content.reason(e)));
      }
    }
    return null;
  }

  /** Two clusters, or two edited files, can give one id to different jobs. */
  private static boolean sameJob(Run lesser, Run greater) {
    return lesser.status() == Run.Status.INCOMPLETE
        || (Objects.equals(lesser.submitMs(), greater.submitMs())
            && lesser.maps() == greater.maps()
            && lesser.reduces() == greater.reduces());
  }

  private static List<Problem> sorted(Queue<Problem> problems) {
    return problems.stream()
        .distinct()
        .sorted(Comparator.comparing(Problem::path).thenComparing(Problem::reason))
        .toList();
  }
}
