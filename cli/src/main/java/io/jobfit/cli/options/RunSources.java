package io.jobfit.cli.options;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.store.row.StoredCluster;
import io.jobfit.store.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a question may see: those of some history files, of snapshots, or of both.
 *
 * @param onlyCluster null if all clusters are in sight
 * @param contexts those of the clusters that have been asked for, since each takes back-tests
 */
public record RunSources(
    List<JobRun> fromFiles,
    List<EncodedProfile> profileFiles,
    List<Snapshot> snapshots,
    List<Problem> problems,
    @Nullable ClusterSpec declared,
    @Nullable String onlyCluster,
    Map<String, ClusterContext> contexts) {
  public static final RunSources NONE =
      new RunSources(List.of(), List.of(), List.of(), List.of(), null, null);

  private RunSources(
      List<JobRun> fromFiles,
      List<EncodedProfile> profileFiles,
      List<Snapshot> snapshots,
      List<Problem> problems,
      @Nullable ClusterSpec declared,
      @Nullable String onlyCluster) {
    this(
        fromFiles,
        profileFiles,
        snapshots,
        problems,
        declared,
        onlyCluster,
        new ConcurrentHashMap<>());
  }

  static RunSources ofStore(String store, @Nullable ClusterSpec declared) {
    return new RunSources(
        List.of(),
        List.of(),
        List.of(Snapshot.open(store, InstalledEngines.ALL)),
        List.of(),
        declared,
        null);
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
        declared,
        null);
  }

  /** These, and the runs in some more files. */
  public RunSources with(RunSources more) {
    Set<String> ids = fromFiles.stream().map(JobRun::jobId).collect(Collectors.toSet());
    List<JobRun> runs =
        Stream.concat(
                fromFiles.stream(),
                more.fromFiles.stream().filter(run -> !ids.contains(run.jobId())))
            .toList();
    return new RunSources(runs, profileFiles, snapshots, problems, declared, onlyCluster);
  }

  /** Those of one stored cluster, as it was declared. */
  RunSources onlyOf(String cluster) {
    Map<String, StoredCluster> stored = new TreeMap<>();
    snapshots.forEach(snapshot -> stored.putAll(snapshot.manifest().clusters()));
    StoredCluster named = stored.get(cluster);
    if (named == null) {
      throw ClusterArgument.unknown(cluster, stored.keySet());
    }
    return new RunSources(fromFiles, profileFiles, snapshots, problems, named.spec(), cluster);
  }

  public RunSources ofAllClusters() {
    return new RunSources(fromFiles, profileFiles, snapshots, problems, declared, null);
  }

  public boolean shows(String cluster) {
    return onlyCluster == null || onlyCluster.equals(cluster);
  }

  /**
   * The runs of the tuning units that have this job id or key, each once. A snapshot gives the
   * recent ones, and the one named.
   */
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
    return distinct(
        all.stream().filter(run -> unitKeys.contains(run.unitKey()) && shows(run.cluster())));
  }

  /**
   * Every run that started within so many seconds of its cluster's latest, and maybe others, each
   * once.
   */
  public List<JobRun> latest(double seconds) {
    return distinct(
        Stream.concat(
                fromFiles.stream(),
                snapshots.stream().flatMap(snapshot -> snapshot.latest(seconds).stream()))
            .filter(run -> shows(run.cluster())));
  }

  /** The first of each key. */
  static List<JobRun> distinct(Stream<JobRun> runs) {
    Map<RunKey, JobRun> unique = new LinkedHashMap<>();
    runs.forEach(run -> unique.putIfAbsent(RunKey.of(run), run));
    return List.copyOf(unique.values());
  }

  public ClusterContext context(String cluster) {
    return contexts.computeIfAbsent(cluster, this::survey);
  }

  private ClusterContext survey(String cluster) {
    List<JobRun> own = fromFiles.stream().filter(run -> run.cluster().equals(cluster)).toList();
    ClusterContext context = ClusterContext.unknown(cluster);
    for (JobRun run : own) {
      context = context.plus(InstalledEngines.ALL.of(run).clusterStats(run));
    }
    for (Snapshot snapshot : snapshots) {
      context = snapshot.context(cluster).plus(context);
    }
    return CalibrationSample.calibrated(declared == null ? context : context.with(declared), own);
  }

  public JobLookup jobs() {
    return new JobLookup(this);
  }

  public ProfileSources profiles() {
    return new ProfileSources(this);
  }
}
