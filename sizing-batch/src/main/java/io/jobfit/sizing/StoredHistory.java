package io.jobfit.sizing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSelection;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sizing.JobHistoryLookup;
import io.jobfit.core.sizing.Query;
import io.jobfit.store.Clusters;
import io.jobfit.store.RunAccess;
import io.jobfit.store.StoredJobNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import scala.Tuple2;

/**
 * The stored runs that one query may draw on. They are loaded as it asks for them.
 *
 * @param units the run summaries of each family or script that the query may mean
 * @param cluster the one to prefer
 */
record StoredHistory(
    List<List<RunSummary>> units,
    RunAccess access,
    Engines engines,
    Clusters clusters,
    String cluster)
    implements JobHistoryLookup {
  /**
   * The queries that may want this tuning unit, by position, each with the runs that it needs.
   *
   * @param latest the start of each cluster's latest run
   */
  static Iterator<Tuple2<Integer, List<RunSummary>>> wanted(
      List<Query> queries, List<RunSummary> unitRuns, Map<String, Long> latest) {
    List<Tuple2<Integer, List<RunSummary>>> wanted = new ArrayList<>();
    for (int i = 0; i < queries.size(); i++) {
      Query query = queries.get(i);
      double since =
          latest.getOrDefault(unitRuns.get(0).cluster(), 0L) - query.windowSeconds() * 1000;
      Set<RunSummary> needed = new LinkedHashSet<>();
      unitRuns.stream()
          .filter(
              summary ->
                  query.workload().isEmpty()
                      ? summary.startMs() >= since
                      : query.workload().stream()
                          .anyMatch(
                              item -> JobNames.spellings(item.job()).contains(summary.jobId())))
          .forEach(needed::add);
      if (!needed.isEmpty()
          || query.workload().stream()
              .anyMatch(item -> !meanings(item.job(), unitRuns).isEmpty())) {
        needed.addAll(RunSelection.choose(unitRuns));
        wanted.add(new Tuple2<>(i, needed.stream().map(RunSummary::withoutDetail).toList()));
      }
    }
    return wanted.iterator();
  }

  private static List<JobNames.NameMatch> meanings(String typed, List<RunSummary> summaries) {
    return JobNames.among(typed, summaries.stream().map(StoredJobNames::job).toList());
  }

  @Override
  public JobHistoryView find(String job) {
    List<JobNames.NameMatch> meant = meanings(job, units.stream().flatMap(List::stream).toList());
    List<List<RunSummary>> named =
        preferred(
            units.stream()
                .filter(summaries -> !Collections.disjoint(meant, meanings(job, summaries)))
                .toList());
    if (named.size() != 1) {
      throw new BadInputException(
          named.isEmpty()
              ? "no job or family is called \"%s\". The published families.csv lists them."
                  .formatted(job)
              : "\"%s\" may mean %s. Give the whole key, or --cluster with a file that names one cluster."
                  .formatted(
                      job,
                      named.stream()
                          .map(
                              summaries ->
                                  summaries.get(0).unitKey() + " on " + summaries.get(0).cluster())
                          .sorted()
                          .collect(Collectors.joining(" or "))));
    }
    return view(JobNames.only(job, meanings(job, named.get(0))), named.get(0));
  }

  @Override
  public List<JobHistoryView> recent(double seconds) {
    long latestMs =
        preferred(units).stream()
            .flatMap(List::stream)
            .mapToLong(RunSummary::startMs)
            .max()
            .orElse(0);
    return preferred(units).stream()
        .sorted(Comparator.comparing(summaries -> summaries.get(0).unitKey()))
        .map(
            summaries ->
                summaries.stream()
                    .filter(run -> latestMs - run.startMs() <= seconds * 1000)
                    .toList())
        .filter(summaries -> !summaries.isEmpty())
        .map(summaries -> view(summaries.get(0).unitKey(), summaries))
        .toList();
  }

  @Override
  public JobHistoryView withEarlierRuns(JobHistoryView recent) {
    JobRun run = recent.baseline();
    return view(
        run.unitKey(),
        units.stream()
            .filter(
                summaries ->
                    summaries.get(0).unitKey().equals(run.unitKey())
                        && summaries.get(0).cluster().equals(run.cluster()))
            .findFirst()
            .orElseThrow());
  }

  private List<List<RunSummary>> preferred(List<List<RunSummary>> all) {
    List<List<RunSummary>> own =
        all.stream().filter(summaries -> summaries.get(0).cluster().equals(cluster)).toList();
    return own.isEmpty() ? all : own;
  }

  private JobHistoryView view(String key, List<RunSummary> summaries) {
    try {
      List<JobRun> runs = access.load(summaries).stream().sorted(JobRun.OLDEST_FIRST).toList();
      return JobHistoryView.of(engines, key, runs, clusters.named(summaries.get(0).cluster()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
