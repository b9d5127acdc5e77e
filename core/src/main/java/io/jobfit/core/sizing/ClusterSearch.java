package io.jobfit.core.sizing;

import io.jobfit.core.pricing.Prices;
import io.jobfit.core.sizing.WorkloadEstimator.Estimated;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Searches clusters and settings together.
 *
 * <p>Tuning a job costs a thousand what-ifs, so it is done only for a few clusters that span the
 * space, and then for the leaders. Every other cluster reuses the settings of the nearest. Sizes
 * are tried in doublings, and a gap between two is halved unless even its best case is beaten.
 */
final class ClusterSearch {
  /** A space of this size is estimated whole, and one of that size is tuned whole. */
  private static final int SMALL = 400;

  private static final int TINY = 8;

  /**
   * One cluster is tuned for in each cell of this width, in the logarithms of a {@link
   * ClusterShape}.
   */
  private static final double CELL = 1.4;

  private static final int ROUNDS = 6;
  private static final int CONTENDERS = 40;

  /** Tuning for it may yet save a cluster that is over its limit by this factor. */
  private static final double NEAR_MISS = 1.08;

  private final WorkloadPlan plan;
  private final WorkloadEstimator estimator;
  private final Query query;
  private final Set<ClusterShape> tuned = new HashSet<>();
  private final Map<ClusterShape, Estimated> estimated = new ConcurrentHashMap<>();
  private final Map<ClusterShape, String> refused = new ConcurrentHashMap<>();

  ClusterSearch(WorkloadPlan plan, WorkloadEstimator estimator, Query query) {
    this.plan = plan;
    this.estimator = estimator;
    this.query = query;
  }

  /**
   * Runs the search.
   *
   * @param space for each type, its clusters from the smallest
   */
  void run(List<List<ClusterShape>> space) {
    boolean whole =
        query.goal().minimize() == null || space.stream().mapToLong(List::size).sum() <= SMALL;
    List<ClusterShape> first =
        space.stream().flatMap(sizes -> (whole ? sizes : doublings(sizes)).stream()).toList();
    tune(first.size() <= TINY ? first : spanning(first));
    estimate(first);
    fillGaps(space);
    for (int round = 0;
        query.tune() && query.goal().minimize() != null && round < ROUNDS;
        round++) {
      List<ClusterShape> leaders =
          leaders().filter(target -> !tuned.contains(target)).distinct().toList();
      if (leaders.isEmpty()) {
        break;
      }
      tune(leaders);
      estimate(Stream.concat(leaders.stream(), contenders()).distinct().toList());
    }
  }

  /** Tunes for each of these and estimates it, which is what the search is measured against. */
  void exhaust(List<ClusterShape> targets) {
    tune(targets);
    estimate(targets);
  }

  Collection<Estimated> estimated() {
    return estimated.values();
  }

  /** The reason for each cluster on which some job cannot run. */
  Map<ClusterShape, String> refused() {
    return refused;
  }

  private static List<ClusterShape> doublings(List<ClusterShape> sizes) {
    List<ClusterShape> chosen = new ArrayList<>();
    for (ClusterShape size : sizes) {
      if (chosen.isEmpty()
          || size.nodes() >= 2 * chosen.get(chosen.size() - 1).nodes()
          || size.equals(sizes.get(sizes.size() - 1))) {
        chosen.add(size);
      }
    }
    return chosen;
  }

  private static List<ClusterShape> spanning(List<ClusterShape> targets) {
    return targets.stream()
        .sorted(Comparator.comparingDouble(ClusterShape::logCores))
        .collect(
            Collectors.groupingBy(
                target ->
                    List.of(
                        Math.round(target.logCores() / CELL),
                        Math.round(target.logMemoryPerCore() / CELL)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(cell -> cell.get(cell.size() / 2))
        .toList();
  }

  private void tune(List<ClusterShape> targets) {
    if (query.tune()) {
      tuned.addAll(targets);
      targets.stream()
          .flatMap(
              target -> plan.jobs().stream().<Supplier<Runnable>>map(job -> () -> job.tune(target)))
          .toList()
          .parallelStream()
          .map(Supplier::get)
          .toList()
          .forEach(Runnable::run);
    }
  }

  /** A cluster that is estimated again keeps the settings with which it was faster. */
  private void estimate(List<ClusterShape> targets) {
    targets.parallelStream()
        .forEach(
            target -> {
              try {
                estimated.merge(
                    target,
                    estimator.estimate(target),
                    (old, now) ->
                        now.candidate().seconds() < old.candidate().seconds() ? now : old);
                refused.remove(target);
              } catch (Sizable.CannotRunException refusal) {
                if (!estimated.containsKey(target)) {
                  refused.put(target, String.valueOf(refusal.getMessage()));
                }
              }
            });
  }

  private void fillGaps(List<List<ClusterShape>> space) {
    while (true) {
      List<Candidate> rivals = unbeaten();
      List<ClusterShape> middles = new ArrayList<>();
      for (List<ClusterShape> sizes : space) {
        int from = 0;
        for (int to = 1; to < sizes.size(); to++) {
          if (estimated.containsKey(sizes.get(to)) || refused.containsKey(sizes.get(to))) {
            if (to - from > 1
                && mayMatter(sizes.get(from), sizes.get(from + 1), sizes.get(to), rivals)) {
              middles.add(sizes.get((from + to) / 2));
            }
            from = to;
          }
        }
      }
      if (middles.isEmpty()) {
        return;
      }
      estimate(middles);
    }
  }

  /** The frontier, and the best candidate so far, which need not be on it. */
  private List<Candidate> unbeaten() {
    List<Candidate> all = estimated.values().stream().map(Estimated::candidate).toList();
    List<Candidate> unbeaten = new ArrayList<>(SizingResult.frontier(all));
    all.stream().min(query.goal().ranking()).ifPresent(unbeaten::add);
    return unbeaten;
  }

  /** At best, the smallest cluster in a gap is as fast as the faster end. */
  private boolean mayMatter(
      ClusterShape below, ClusterShape smallest, ClusterShape above, List<Candidate> rivals) {
    Candidate end =
        Stream.of(below, above)
            .map(estimated::get)
            .filter(Objects::nonNull)
            .map(Estimated::candidate)
            .min(Comparator.comparingDouble(Candidate::seconds))
            .orElse(null);
    if (end == null) {
      return false;
    }
    Prices.Bill bill = query.prices().bill(smallest.type(), smallest.nodes(), end.seconds());
    double usd = bill == null ? Double.POSITIVE_INFINITY : bill.usd();
    double jobOverrun =
        Stream.of(below, above)
            .map(estimated::get)
            .filter(Objects::nonNull)
            .mapToDouble(one -> one.candidate().jobOverrun())
            .min()
            .orElse(0);
    return rivals.stream()
        .noneMatch(
            rival ->
                rival.jobOverrun() <= Math.max(1, jobOverrun)
                    && rival.seconds() <= end.seconds()
                    && rival.secondsHigh() <= end.secondsHigh()
                    && rival.usdOrInfinity() <= usd);
  }

  /** The best so far, and the best of those that nearly fit. */
  private Stream<ClusterShape> leaders() {
    return Stream.concat(ranked(query.goal().ranking()).limit(2), nearlyFitting().limit(1));
  }

  private Stream<ClusterShape> contenders() {
    return Stream.concat(
        ranked(query.goal().ranking()).limit(CONTENDERS), nearlyFitting().limit(CONTENDERS));
  }

  private Stream<ClusterShape> nearlyFitting() {
    Goal goal = query.goal();
    return ranked(
            Comparator.comparing((Candidate one) -> one.atLeast() || goal.overrun(one) > NEAR_MISS)
                .thenComparing(goal.order()))
        .filter(
            target ->
                !tuned.contains(target)
                    || goal.fits(Objects.requireNonNull(estimated.get(target)).candidate()));
  }

  private Stream<ClusterShape> ranked(Comparator<Candidate> order) {
    return estimated.values().stream()
        .sorted(Comparator.comparing(Estimated::candidate, order))
        .map(Estimated::target);
  }
}
