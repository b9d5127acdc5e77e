package io.jobfit.cli.options;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.contract.FamilyKey;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.sizing.JobHistoryLookup;
import io.jobfit.core.text.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the jobs that a user names, among the runs in sight. */
public record JobLookup(RunSources sources) implements JobHistoryLookup {
  /** Enough for the 20 jobs that a query tunes, even if each has 1,000 failures. */
  private static final int MOST_EARLIER_RUNS = 25_000;

  @Override
  public JobHistoryView find(String typed) {
    List<JobNames.NameMatch> meanings = meanings(typed);
    if (meanings.isEmpty()) {
      throw unknown(typed);
    }
    String key = JobNames.only(typed, meanings);
    List<JobRun> runs = ofOneCluster(key, sources.runsOf(key));
    return JobHistoryView.of(
        InstalledEngines.ALL, key, runs, sources.context(runs.get(0).cluster()));
  }

  @Override
  public List<JobHistoryView> recent(double seconds) {
    List<JobHistoryView> all = views(withEarlierRuns(sources.latest(seconds)));
    List<String> clusters =
        all.stream().map(view -> view.baseline().cluster()).distinct().sorted().toList();
    ClusterSpec declared = sources.declared();
    String wanted = declared == null ? ClusterSpec.DEFAULT_NAME : declared.name();
    if (clusters.size() > 1 && !clusters.contains(wanted)) {
      throw new BadInputException(
          "The runs are from the clusters %s. Name one with --cluster."
              .formatted(String.join(" and ", clusters)));
    }
    return all.stream()
        .filter(view -> clusters.size() == 1 || view.baseline().cluster().equals(wanted))
        .toList();
  }

  /** Every script, and every family that is no stage of one, on each of its clusters. */
  public List<JobHistoryView> all() {
    TreeSet<String> units = new TreeSet<>();
    sources.fromFiles().forEach(run -> units.add(run.unitKey()));
    sources
        .snapshots()
        .forEach(snapshot -> snapshot.families().forEach(name -> units.add(name.unitKey())));

    return views(units.stream().map(sources::runsOf).toList());
  }

  /** By tuning unit. The heaviest get their earlier runs too, as long as those fit in memory. */
  private Collection<List<JobRun>> withEarlierRuns(List<JobRun> latest) {
    Map<String, List<JobRun>> units =
        latest.stream()
            .collect(Collectors.groupingBy(JobRun::unitKey, TreeMap::new, Collectors.toList()));
    Map<String, Double> taskSeconds =
        latest.stream()
            .collect(
                Collectors.groupingBy(
                    JobRun::unitKey, Collectors.summingDouble(JobRun::taskSeconds)));
    Iterator<String> heaviest =
        units.keySet().stream()
            .sorted(Comparator.comparingDouble(unitKey -> -taskSeconds.getOrDefault(unitKey, 0.0)))
            .iterator();
    for (int loaded = 0; loaded < MOST_EARLIER_RUNS && heaviest.hasNext(); ) {
      String unitKey = heaviest.next();
      List<JobRun> earlier = sources.runsOf(unitKey);
      units.merge(
          unitKey,
          earlier,
          (own, more) -> RunSources.distinct(Stream.concat(more.stream(), own.stream())));
      loaded += earlier.size();
    }
    return units.values();
  }

  private List<JobHistoryView> views(Collection<List<JobRun>> units) {
    List<JobHistoryView> all = new ArrayList<>();
    for (List<JobRun> unit : units) {
      String unitKey = unit.get(0).unitKey();
      unit.stream()
          .collect(Collectors.groupingBy(JobRun::cluster, TreeMap::new, Collectors.toList()))
          .forEach(
              (cluster, runs) -> {
                ClusterContext context = sources.context(cluster);
                all.add(JobHistoryView.of(InstalledEngines.ALL, unitKey, runs, context));
              });
    }
    return all;
  }

  private List<JobRun> ofOneCluster(String key, List<JobRun> runs) {
    TreeSet<String> clusters =
        runs.stream()
            .filter(run -> List.of(run.jobId(), run.family(), run.unitKey()).contains(key))
            .map(JobRun::cluster)
            .collect(Collectors.toCollection(TreeSet::new));
    ClusterSpec declared = sources.declared();
    String name = declared != null && clusters.contains(declared.name()) ? declared.name() : null;
    if (name == null && clusters.size() > 1) {
      throw new BadInputException(
          "%s has run on the clusters %s. Name one with --cluster."
              .formatted(key, String.join(" and ", clusters)));
    }
    String cluster = name == null ? clusters.first() : name;
    return runs.stream().filter(run -> run.cluster().equals(cluster)).toList();
  }

  /** What a name fits most closely. The list of all families is read only if it is no key. */
  List<JobNames.NameMatch> meanings(String typed) {
    List<JobNames.NameMatch> byKey =
        JobNames.among(
            typed,
            JobNames.spellings(typed).stream()
                .flatMap(key -> sources.runsOf(key).stream())
                .map(JobNames.JobIdentity::of)
                .toList());
    return byKey.isEmpty() ? JobNames.among(typed, jobs()) : byKey;
  }

  private List<JobNames.JobIdentity> jobs() {
    return Stream.concat(
            sources.fromFiles().stream().map(JobNames.JobIdentity::of),
            sources.snapshots().stream()
                .flatMap(snapshot -> snapshot.families().stream())
                .filter(name -> sources.shows(name.cluster()))
                .map(
                    name ->
                        new JobNames.JobIdentity(
                            "", name.family(), name.unitKey(), name.jobName())))
        .toList();
  }

  private BadInputException unknown(String job) {
    List<String> families =
        jobs().stream().map(JobNames.JobIdentity::family).distinct().sorted().toList();
    if (families.isEmpty() && !sources.profileFiles().isEmpty()) {
      return new BadInputException(
          "No job history was found, only profiles. jobfit profile shows them, with --job %s."
              .formatted(
                  sources.profileFiles().stream()
                      .map(profile -> profile.run().jobId())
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
