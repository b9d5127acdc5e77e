package io.jobfit.sizing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Sighting;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sizing.History;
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
 * @param subjects the heads of each family or script that the query may mean
 * @param cluster the one to prefer
 */
record StoredHistory(
    List<List<RunSummary>> subjects,
    RunAccess access,
    Engines engines,
    Clusters sites,
    String cluster)
    implements History {
  /**
   * The queries that may want this subject, by position, each with the runs that it needs.
   *
   * @param latest the start of each cluster's latest run
   */
  static Iterator<Tuple2<Integer, List<RunSummary>>> wanted(
      List<Query> queries, List<RunSummary> subject, Map<String, Long> latest) {
    List<Tuple2<Integer, List<RunSummary>>> wanted = new ArrayList<>();
    for (int i = 0; i < queries.size(); i++) {
      Query query = queries.get(i);
      double since =
          latest.getOrDefault(subject.get(0).cluster(), 0L) - query.windowSeconds() * 1000;
      Set<RunSummary> needed = new LinkedHashSet<>();
      subject.stream()
          .filter(
              head ->
                  query.workload().isEmpty()
                      ? head.startMs() >= since
                      : query.workload().stream()
                          .anyMatch(item -> JobNames.spellings(item.job()).contains(head.jobId())))
          .forEach(needed::add);
      if (!needed.isEmpty()
          || query.workload().stream().anyMatch(item -> !meanings(item.job(), subject).isEmpty())) {
        needed.addAll(RunSelection.choose(subject));
        wanted.add(new Tuple2<>(i, new ArrayList<>(needed)));
      }
    }
    return wanted.iterator();
  }

  private static List<JobNames.Meaning> meanings(String typed, List<RunSummary> heads) {
    return JobNames.among(typed, heads.stream().map(StoredJobNames::job).toList());
  }

  @Override
  public Sighting find(String job) {
    List<JobNames.Meaning> meant = meanings(job, subjects.stream().flatMap(List::stream).toList());
    List<List<RunSummary>> named =
        preferred(
            subjects.stream()
                .filter(heads -> !Collections.disjoint(meant, meanings(job, heads)))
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
                          .map(heads -> heads.get(0).subject() + " on " + heads.get(0).cluster())
                          .sorted()
                          .collect(Collectors.joining(" or "))));
    }
    return sighting(JobNames.only(job, meanings(job, named.get(0))), named.get(0));
  }

  @Override
  public List<Sighting> recent(double seconds) {
    return preferred(subjects).stream()
        .sorted(Comparator.comparing(heads -> heads.get(0).subject()))
        .map(heads -> sighting(heads.get(0).subject(), heads))
        .toList();
  }

  private List<List<RunSummary>> preferred(List<List<RunSummary>> all) {
    List<List<RunSummary>> own =
        all.stream().filter(heads -> heads.get(0).cluster().equals(cluster)).toList();
    return own.isEmpty() ? all : own;
  }

  private Sighting sighting(String key, List<RunSummary> heads) {
    try {
      List<JobRun> runs = access.load(heads).stream().sorted(JobRun.OLDEST_FIRST).toList();
      return Sighting.of(engines, key, runs, sites.named(heads.get(0).cluster()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
