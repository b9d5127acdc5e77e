package io.jobfit.cli;

import io.jobfit.contract.FamilyKey;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Sighting;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.learn.RelativeModel;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.relative.BenchmarkRun;
import io.jobfit.core.relative.Contest;
import io.jobfit.core.relative.NodeEvidence;
import io.jobfit.core.relative.Pairs;
import io.jobfit.core.run.Run;
import io.jobfit.core.sizing.History;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.whatif.Survey;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.ingest.files.Problem;
import io.jobfit.store.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that a question may see: those of some history files, of snapshots, or of both. */
record Sources(
    List<Run> fromFiles,
    List<JobProfile> profileFiles,
    List<Snapshot> snapshots,
    List<Problem> problems,
    @Nullable ClusterSpec declared)
    implements History {
  static final Sources NONE = new Sources(List.of(), List.of(), List.of(), List.of(), null);

  static Sources ofStore(String store, @Nullable ClusterSpec declared) {
    return new Sources(List.of(), List.of(), List.of(Snapshot.open(store)), List.of(), declared);
  }

  static Sources of(List<String> paths, @Nullable ClusterSpec declared) {
    List<String> published = paths.stream().filter(Snapshot::isPublished).toList();
    HistoryFiles.Result files =
        HistoryFiles.read(
            paths.stream().filter(path -> !published.contains(path)).toList(),
            declared == null ? Run.DEFAULT_CLUSTER : declared.name());
    return new Sources(
        files.runs(),
        files.profiles(),
        published.stream().map(Snapshot::open).toList(),
        files.problems(),
        declared);
  }

  /** These, and the runs in some more files. */
  Sources with(Sources more) {
    Set<String> ids = fromFiles.stream().map(Run::jobId).collect(Collectors.toSet());
    List<Run> runs =
        Stream.concat(
                fromFiles.stream(),
                more.fromFiles.stream().filter(run -> !ids.contains(run.jobId())))
            .toList();
    return new Sources(runs, profileFiles, snapshots, problems, declared);
  }

  @Override
  public Sighting find(String typed) {
    List<JobNames.Meaning> meanings = meanings(typed);
    if (meanings.isEmpty()) {
      throw unknown(typed);
    }
    String key = JobNames.only(typed, meanings);
    List<Run> runs = ofOneCluster(key, runsOf(key));
    return Sighting.of(key, runs, site(runs.get(0).cluster()));
  }

  @Override
  public List<Sighting> recent(double seconds) {
    List<Sighting> all = all();
    List<String> clusters =
        all.stream().map(seen -> seen.baseline().cluster()).distinct().sorted().toList();
    String wanted = declared == null ? Run.DEFAULT_CLUSTER : declared.name();
    if (clusters.size() > 1 && !clusters.contains(wanted)) {
      throw new BadInputException(
          "The runs are from the clusters %s. Give --cluster with a file that names one."
              .formatted(String.join(" and ", clusters)));
    }
    return all.stream()
        .filter(seen -> clusters.size() == 1 || seen.baseline().cluster().equals(wanted))
        .toList();
  }

  /** The stored models, and for benchmarks among the files the better of a ratio and a line. */
  Map<String, RelativeModel> relativeModels() {
    Map<String, RelativeModel> models = new TreeMap<>();
    Pairs.among(fromFiles.stream().flatMap(run -> BenchmarkRun.of(run).stream()).toList())
        .forEach(pairs -> models.put(pairs.name(), new Contest(pairs).best()));
    snapshots.forEach(snapshot -> models.putAll(NodeEvidence.inUse(snapshot.models())));
    return models;
  }

  /** Every script, and every family that is no stage of one, on each of its clusters. */
  List<Sighting> all() {
    TreeSet<String> subjects = new TreeSet<>();
    fromFiles.forEach(run -> subjects.add(run.subject()));
    snapshots.forEach(
        snapshot -> snapshot.families().forEach(name -> subjects.add(name.subject())));
    Map<String, Site> sites = new HashMap<>();
    List<Sighting> all = new ArrayList<>();
    for (String subject : subjects) {
      runsOf(subject).stream()
          .collect(Collectors.groupingBy(Run::cluster, TreeMap::new, Collectors.toList()))
          .forEach(
              (cluster, runs) ->
                  all.add(Sighting.of(subject, runs, sites.computeIfAbsent(cluster, this::site))));
    }
    return all;
  }

  /** The profile that came as a file for this job id, of any cluster if none is named. */
  Optional<JobProfile> imported(String jobId, @Nullable String cluster) {
    return Stream.concat(
            profileFiles.stream(),
            snapshots.stream().flatMap(snapshot -> snapshot.imported(jobId).stream()))
        .filter(profile -> profile.jobId().equals(jobId))
        .filter(profile -> cluster == null || profile.cluster().equals(cluster))
        .findFirst();
  }

  /** All runs of the subjects that have this job id or key, each once. */
  List<Run> runsOf(String key) {
    List<Run> all = new ArrayList<>(fromFiles);
    snapshots.forEach(snapshot -> all.addAll(snapshot.find(key)));
    List<String> subjects =
        all.stream()
            .filter(run -> List.of(run.jobId(), run.family(), run.subject()).contains(key))
            .map(Run::subject)
            .distinct()
            .toList();
    snapshots.forEach(snapshot -> subjects.forEach(subject -> all.addAll(snapshot.find(subject))));
    Map<List<String>, Run> unique = new LinkedHashMap<>();
    all.stream()
        .filter(run -> subjects.contains(run.subject()))
        .forEach(run -> unique.putIfAbsent(List.of(run.cluster(), run.jobId()), run));
    return List.copyOf(unique.values());
  }

  private List<Run> ofOneCluster(String key, List<Run> runs) {
    TreeSet<String> clusters =
        runs.stream()
            .filter(run -> List.of(run.jobId(), run.family(), run.subject()).contains(key))
            .map(Run::cluster)
            .collect(Collectors.toCollection(TreeSet::new));
    String name = declared != null && clusters.contains(declared.name()) ? declared.name() : null;
    if (name == null && clusters.size() > 1) {
      throw new BadInputException(
          "%s has run on the clusters %s. Give --cluster with a file that names one."
              .formatted(key, String.join(" and ", clusters)));
    }
    String cluster = name == null ? clusters.first() : name;
    return runs.stream().filter(run -> run.cluster().equals(cluster)).toList();
  }

  Site site(String cluster) {
    ClusterSpec spec = ClusterSpec.undeclared(cluster);
    ClusterEvidence evidence =
        Survey.of(fromFiles.stream().filter(run -> run.cluster().equals(cluster)).toList());
    for (Snapshot snapshot : snapshots) {
      spec = snapshot.site(cluster).spec();
      evidence = evidence.merge(snapshot.site(cluster).evidence());
    }
    return new Site(declared == null ? spec : declared, evidence);
  }

  /** What a name fits most closely. The list of all families is read only if it is no key. */
  List<JobNames.Meaning> meanings(String typed) {
    List<JobNames.Meaning> byKey =
        JobNames.among(
            typed, runsOf(JobNames.normalized(typed)).stream().map(JobNames.Job::of).toList());
    return byKey.isEmpty() ? JobNames.among(typed, jobs()) : byKey;
  }

  private List<JobNames.Job> jobs() {
    return Stream.concat(
            fromFiles.stream().map(JobNames.Job::of),
            snapshots.stream()
                .flatMap(snapshot -> snapshot.families().stream())
                .map(name -> new JobNames.Job("", name.family(), name.subject(), name.jobName())))
        .toList();
  }

  private BadInputException unknown(String job) {
    List<String> families = jobs().stream().map(JobNames.Job::family).distinct().sorted().toList();
    if (families.isEmpty() && !profileFiles.isEmpty()) {
      return new BadInputException(
          "No job history was found, only profiles. jobfit profile shows them, with --job %s."
              .formatted(
                  profileFiles.stream()
                      .map(JobProfile::jobId)
                      .limit(JobNames.MOST_SUGGESTIONS)
                      .collect(Collectors.joining(" or "))));
    }
    if (families.isEmpty()) {
      return new BadInputException("No job history was found. Check the path.");
    }
    List<String> near =
        families.stream()
            .filter(
                family ->
                    Spelling.nearest(job, List.of(family, FamilyKey.withoutHash(family)))
                        .isPresent())
            .toList();
    return new BadInputException(
        "No job or family is called \"%s\". Name a job id, or a family such as %s."
            .formatted(
                job,
                (near.isEmpty() ? families : near)
                    .stream().limit(JobNames.MOST_SUGGESTIONS).collect(Collectors.joining(", "))));
  }
}
