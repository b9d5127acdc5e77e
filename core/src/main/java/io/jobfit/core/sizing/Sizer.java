package io.jobfit.core.sizing;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.WorkloadEstimator.Estimated;
import io.jobfit.core.text.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers sizing queries. The same query and evidence always give the same answer. */
public record Sizer(
    JobHistoryLookup history, NodeEvidence evidence, Policy policy, WorkloadSimulator simulator) {
  /** Up to so many candidates each come with their settings. */
  private static final int DETAILED = 50;

  private static final int MOST_ESTIMATED = 200_000;
  private static final int MOST_REASONS = 3;

  /**
   * Answers one.
   *
   * @throws BadInputException if the query names a job that is not known, or lacks what it needs
   */
  public SizingResult answer(Query query) {
    return answer(query, ClusterSearch::run);
  }

  /** Answers with no pruning, from a random few of the clusters, each of them fully tuned. */
  public SizingResult answerBySampling(Query query, int clusters, long seed) {
    return answer(
        query,
        (search, space) -> {
          List<ClusterShape> all = new ArrayList<>(space.stream().flatMap(List::stream).toList());
          Collections.shuffle(all, new Random(seed));
          search.exhaust(all.subList(0, Math.min(clusters, all.size())));
        });
  }

  private SizingResult answer(
      Query query, BiConsumer<ClusterSearch, List<List<ClusterShape>>> method) {
    WorkloadPlan plan = new WorkloadPlanner(query, history, evidence, policy).plan();
    WorkloadEstimator estimator = new WorkloadEstimator(plan, query, simulator, todaysSpans(query));
    List<List<ClusterShape>> space = space(query, plan);
    ClusterSearch search = new ClusterSearch(plan, estimator, query);
    method.accept(search, space);

    Goal goal = query.goal();
    Estimated first =
        search.estimated().stream()
            .min(Comparator.comparing(Estimated::candidate, goal.ranking()))
            .orElse(null);
    Candidate leader = first == null ? null : first.withSettings();
    boolean fits = leader != null && goal.fits(leader);
    boolean detailed = search.estimated().size() <= DETAILED;
    return new SizingResult(
        query.name(),
        goal,
        estimator.today().map(Estimated::withSettings).orElse(null),
        fits && goal.minimize() != null ? leader : null,
        fits ? null : leader,
        search.estimated().stream()
            .map(
                one ->
                    detailed || one.candidate().isOn(leader) ? one.withSettings() : one.candidate())
            .sorted(Candidate.BY_NAME)
            .toList(),
        space.stream().mapToLong(List::size).sum(),
        notes(query, plan, search),
        query.runsPerMonth());
  }

  /**
   * As the model has them on today's cluster, input and settings. Empty unless no job may get
   * slower.
   */
  private Map<WorkloadPlan.Execution, WorkloadPlan.Span> todaysSpans(Query query) {
    if (!query.jobLimits().noSlower()) {
      return Map.of();
    }
    Query today = query.onTodaysInput();
    return new WorkloadEstimator(
            new WorkloadPlanner(today, history, evidence, policy).plan(),
            today,
            simulator,
            Map.of())
        .today()
        .orElseThrow(
            () ->
                query.error(
                    "no_job_slower needs jobs that all ran on one cluster. Give deadlines"
                        + " instead."))
        .spans();
  }

  private static List<List<ClusterShape>> space(Query query, WorkloadPlan plan) {
    ClusterShape today = plan.today();
    if (today == null && (query.nodes().isEmpty() || query.types().isEmpty())) {
      throw query.error(
          "these jobs have no single current cluster to start from. Give both nodes and"
              + " node_types.");
    }
    List<Integer> sizes =
        query.nodes().isEmpty() ? List.of(Objects.requireNonNull(today).nodes()) : query.nodes();
    if ((long) sizes.size() * query.types().size()
        > MOST_ESTIMATED * (query.goal().minimize() == null ? 1L : 10L)) {
      throw query.error("the query allows too many clusters. Narrow nodes or node_types.");
    }
    List<@Nullable NodeType> types = new ArrayList<>(query.types());
    if (types.isEmpty()) {
      types.add(Objects.requireNonNull(today).type());
    }
    List<List<ClusterShape>> space = new ArrayList<>();
    for (NodeType type : types) {
      space.add(sizes.stream().map(nodes -> new ClusterShape(type, nodes)).toList());
    }
    if (query.goal().needsPrices()) {
      space.removeIf(type -> query.prices().bill(type.get(0).type(), 1, 1) == null);
      if (space.isEmpty()) {
        throw query.error(
            "no price is known for these nodes. Give node_types that have one, or prices:"
                + " {flat_usd_per_hour: RATE}.");
      }
    }
    return space;
  }

  private List<String> notes(Query query, WorkloadPlan plan, ClusterSearch search) {
    List<String> notes = new ArrayList<>(plan.notes());
    search.refused().entrySet().stream()
        .collect(Collectors.groupingBy(Map.Entry::getValue, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .limit(MOST_REASONS)
        .forEach(
            reason ->
                notes.add(
                    "Left out %s. %s"
                        .formatted(Quantity.count(reason.getValue(), "cluster"), reason.getKey())));
    if (search.estimated().stream().anyMatch(one -> one.candidate().usd() != null)) {
      notes.add(query.prices().describe(evidence.catalogue()));
      notes.add(
          "A month is %s runs of the workload, with the cluster up only for those."
              .formatted(Quantity.plain(Math.rint(10 * query.runsPerMonth()) / 10)));
    }
    if (search.estimated().stream()
        .anyMatch(one -> one.candidate().evidence() != EvidenceLevel.OWN_RUNS)) {
      notes.add("Data is assumed to be on HDFS. S3 has not been measured.");
    }
    return notes;
  }
}
