package io.jobfit.cli.options;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.JobRun;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.store.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that a question may see: those of some history files, of snapshots, or of both. */
public record RunSources(
    List<JobRun> fromFiles,
    List<EncodedProfile> profileFiles,
    List<Snapshot> snapshots,
    List<Problem> problems,
    @Nullable ClusterSpec declared) {
  public static final RunSources NONE =
      new RunSources(List.of(), List.of(), List.of(), List.of(), null);

  static RunSources ofStore(String store, @Nullable ClusterSpec declared) {
    return new RunSources(
        List.of(),
        List.of(),
        List.of(Snapshot.open(store, InstalledEngines.ALL)),
        List.of(),
        declared);
  }

  public static RunSources of(List<String> paths, @Nullable ClusterSpec declared) {
    List<String> published = paths.stream().filter(Snapshot::isPublished).toList();
    HistoryFiles.Result files =
        HistoryFiles.read(
            paths.stream().filter(path -> !published.contains(path)).toList(),
            declared == null ? ClusterSpec.DEFAULT_NAME : declared.name(),
            InstalledEngines.ALL);
    return new RunSources(
        files.runs(),
        files.profiles(),
        published.stream().map(path -> Snapshot.open(path, InstalledEngines.ALL)).toList(),
        files.problems(),
        declared);
  }

  /** These, and the runs in some more files. */
  public RunSources with(RunSources more) {
    Set<String> ids = fromFiles.stream().map(JobRun::jobId).collect(Collectors.toSet());
    List<JobRun> runs =
        Stream.concat(
                fromFiles.stream(),
                more.fromFiles.stream().filter(run -> !ids.contains(run.jobId())))
            .toList();
    return new RunSources(runs, profileFiles, snapshots, problems, declared);
  }

  /** All runs of the subjects that have this job id or key, each once. */
  public List<JobRun> runsOf(String key) {
    List<JobRun> all = new ArrayList<>(fromFiles);
    snapshots.forEach(snapshot -> all.addAll(snapshot.find(key)));
    List<String> unitKeys =
        all.stream()
            .filter(run -> List.of(run.jobId(), run.family(), run.unitKey()).contains(key))
            .map(JobRun::unitKey)
            .distinct()
            .toList();
    snapshots.forEach(snapshot -> unitKeys.forEach(unitKey -> all.addAll(snapshot.find(unitKey))));
    Map<List<String>, JobRun> unique = new LinkedHashMap<>();
    all.stream()
        .filter(run -> unitKeys.contains(run.unitKey()))
        .forEach(run -> unique.putIfAbsent(List.of(run.cluster(), run.jobId()), run));
    return List.copyOf(unique.values());
  }

  public ClusterContext context(String cluster) {
    ClusterContext context = ClusterContext.unknown(cluster);
    for (JobRun run : fromFiles) {
      if (run.cluster().equals(cluster)) {
        context = context.plus(InstalledEngines.ALL.of(run).clusterStats(run));
      }
    }
    for (Snapshot snapshot : snapshots) {
      context = snapshot.context(cluster).plus(context);
    }
    return declared == null ? context : context.with(declared);
  }

  public JobLookup jobs() {
    return new JobLookup(this);
  }

  public ProfileSources profiles() {
    return new ProfileSources(this);
  }
}
