package io.jobfit.core.backtest;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The trials that one family's runs allow. Each is made when it is first asked for, and kept. */
final class FamilyTrials<R extends JobRun> {
  /** Older runs may be of other code or another cluster. */
  static final int LATEST_RUNS = 30;

  /** However often a family runs, no more of its runs are paired, so none outweighs the others. */
  private static final int PAIRED_RUNS = 8;

  private final Engine<R> engine;
  private final JobModeler<R> modeler;
  private final ClusterSpec cluster;
  private final List<R> unitRuns;
  private final List<R> runs;
  private final Map<Integer, Trial> fromEarlier = new HashMap<>();
  private final Map<Integer, Function<R, Trial>> alone = new HashMap<>();
  private final Map<List<Integer>, Trial> pairs = new HashMap<>();

  /** The family's runs are oldest first, and among those of its tuning unit. */
  FamilyTrials(
      Engine<R> engine,
      JobModeler<R> modeler,
      ClusterSpec cluster,
      List<R> unitRuns,
      List<R> runs) {
    this.engine = engine;
    this.modeler = modeler;
    this.cluster = cluster;
    this.unitRuns = unitRuns;
    this.runs = runs;
  }

  R newest() {
    return runs.get(runs.size() - 1);
  }

  /** Up to so many of the latest runs, each from those before it, without sight of a hidden run. */
  List<Trial> fromEarlierRuns(int count, Predicate<JobRun> hidden) {
    int end = (int) runs.stream().takeWhile(hidden.negate()).count();
    return IntStream.range(Math.max(1, end - count), end)
        .filter(i -> comparable(i - 1, i))
        .mapToObj(i -> fromEarlier.computeIfAbsent(i, this::predictFromEarlier))
        .toList();
  }

  private Trial predictFromEarlier(int index) {
    R run = runs.get(index);
    List<R> earlier =
        unitRuns.stream().filter(other -> JobRun.OLDEST_FIRST.compare(other, run) < 0).toList();
    return modeler.trials(runs.get(index - 1), earlier).apply(run);
  }

  /** Each of the latest runs from each other, alone. */
  List<Trial> allPairs() {
    return pairsAmong(latest(run -> false), (from, to) -> true);
  }

  /**
   * The same among a few: the latest with each of its settings, and others spread evenly. They are
   * what shows the error under settings that the evidence never had.
   */
  List<Trial> somePairs(Predicate<JobRun> hidden) {
    List<Integer> latest = latest(hidden);
    Set<Integer> chosen = new TreeSet<>();
    for (int i = latest.size() - 1; i >= 0; i--) {
      int index = latest.get(i);
      if (chosen.size() < PAIRED_RUNS / 2
          && chosen.stream().noneMatch(other -> runs.get(other).isSetLike(runs.get(index)))) {
        chosen.add(index);
      }
    }
    List<Integer> rest = latest.stream().filter(index -> !chosen.contains(index)).toList();
    int more = Math.min(rest.size(), PAIRED_RUNS - chosen.size());
    for (int i = 0; i < more; i++) {
      chosen.add(rest.get(i * rest.size() / more));
    }
    return pairsAmong(chosen, this::comparable);
  }

  private List<Integer> latest(Predicate<JobRun> hidden) {
    List<Integer> all =
        IntStream.range(0, runs.size()).filter(i -> !hidden.test(runs.get(i))).boxed().toList();
    return all.subList(Math.max(0, all.size() - LATEST_RUNS), all.size());
  }

  private List<Trial> pairsAmong(Collection<Integer> chosen, BiPredicate<Integer, Integer> wanted) {
    List<Trial> trials = new ArrayList<>();
    for (int from : chosen) {
      for (int to : chosen) {
        if (from != to && wanted.test(from, to)) {
          trials.add(
              pairs.computeIfAbsent(
                  List.of(from, to),
                  pair -> alone.computeIfAbsent(from, this::fitAlone).apply(runs.get(to))));
        }
      }
    }
    return trials;
  }

  private Function<R, Trial> fitAlone(int index) {
    R run = runs.get(index);
    return engine
        .modeler(new ClusterContext(cluster, engine.clusterStats(run)))
        .trials(run, List.of(run));
  }

  /** Nothing follows for a full day from an empty one. */
  private boolean comparable(int a, int b) {
    return (runs.get(a).inputRecords() == 0) == (runs.get(b).inputRecords() == 0);
  }
}
