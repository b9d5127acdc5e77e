package io.jobfit.cli.cost;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.RunSources;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.JobAccount;
import io.jobfit.core.cost.Rates;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.StoredCluster;
import io.jobfit.store.snapshot.Snapshot;
import io.jobfit.store.snapshot.SnapshotFiles;
import io.jobfit.store.snapshot.SnapshotIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Usage and families as a night has published them, or else as the runs in sight give them. */
record CostSources(RunSources sources) {
  /** Empty unless one snapshot is all that is in sight, and it has an index. */
  private Optional<SnapshotIndex> published() {
    return sources.snapshots().size() == 1 && sources.fromFiles().isEmpty()
        ? sources.snapshots().get(0).index()
        : Optional.empty();
  }

  /** The prices and teams that were published, under those of the command line. */
  Accounts accounts(NodeCatalogue catalogue, Optional<Teams> teams) {
    Accounts accounts = Accounts.NONE;
    for (Snapshot snapshot : sources.snapshots()) {
      if (snapshot.index().isPresent()) {
        Accounts its = snapshot.read(SnapshotFiles.ACCOUNTS, Codecs.ACCOUNTS).get(0);
        Map<String, Rates> rates = new HashMap<>(accounts.rates());
        rates.putAll(its.rates());
        accounts = new Accounts(rates, its.teams());
      } else {
        for (StoredCluster cluster : snapshot.manifest().clusters().values()) {
          accounts = accounts.with(cluster.spec(), catalogue);
        }
      }
    }
    ClusterSpec declared = sources.declared();
    return (declared == null || sources.onlyCluster() != null
            ? accounts
            : accounts.with(declared, catalogue))
        .with(teams.orElse(accounts.teams()));
  }

  /** Runs that no night has seen are advised here, and have saved nothing. */
  void forEachDay(Supplier<Policy> policy, Consumer<DailyUsage> each) {
    Optional<SnapshotIndex> index = published();
    if (index.isPresent()) {
      index
          .get()
          .all(SnapshotIndex.USAGE, Codecs.USAGE)
          .flatMap(List::stream)
          .filter(day -> sources.shows(day.cluster()))
          .forEach(each);
      return;
    }
    if (sources.snapshots().stream().anyMatch(one -> one.index().isPresent())) {
      throw new BadInputException(
          "A store's totals include runs that it has deleted, so they cannot be added to other"
              + " history. Give one store, or only history files.");
    }
    Policy rules = policy.get();
    for (JobHistoryView job : sources.jobs().all()) {
      JobRun baseline = job.baseline();
      Recommendation advice =
          job.advisor(rules, Advisor.TuningMethod.SEARCH).advise(baseline, job.runs());
      new JobAccount(summaries(baseline).toList(), advice, List.of(), List.of())
          .days()
          .forEach(each);
    }
  }

  List<FamilySummary> families() {
    return published()
        .map(
            index ->
                index
                    .all(SnapshotIndex.FAMILY, Codecs.FAMILY_SUMMARY)
                    .filter(family -> sources.shows(family.latest().cluster()))
                    .toList())
        .orElseGet(
            () ->
                List.copyOf(
                    sources.latest(Double.POSITIVE_INFINITY).stream()
                        .map(run -> InstalledEngines.ALL.summarize(run, ""))
                        .map(FamilySummary::of)
                        .collect(
                            Collectors.toMap(
                                FamilySummary::key, one -> one, FamilySummary::plus, TreeMap::new))
                        .values()));
  }

  /** Of all runs of this one's family or script, with its samples. */
  private Stream<RunSummary> summaries(JobRun one) {
    return sources.runsOf(one.unitKey()).stream()
        .filter(run -> run.cluster().equals(one.cluster()))
        .map(run -> InstalledEngines.ALL.summarize(run, ""));
  }
}
