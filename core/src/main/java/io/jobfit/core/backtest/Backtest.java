package io.jobfit.core.backtest;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Predicts real runs from other runs. No model is scored on a run that it was fitted to. */
public final class Backtest {
  private static final int MOST_TRIALS_PER_FAMILY = 30;

  private Backtest() {}

  /** Each of a family's latest runs, from the runs before it, as a nightly run would have. */
  public static <R extends JobRun> List<Trial> fromEarlierRuns(
      Engine<R> engine, List<R> runs, ClusterContext context) {
    return fromEarlierRuns(engine, runs, context, MOST_TRIALS_PER_FAMILY);
  }

  static <R extends JobRun> List<Trial> fromEarlierRuns(
      Engine<R> engine, List<R> runs, ClusterContext context, int trialsPerFamily) {
    // The cluster's typical costs were fitted to these very runs, so only its nodes are used.
    JobModeler<R> modeler = engine.modeler(context.withoutCosts());
    List<Trial> trials = new ArrayList<>();
    for (List<R> family : families(runs, modeler)) {
      for (int i = Math.max(1, family.size() - trialsPerFamily); i < family.size(); i++) {
        R run = family.get(i);
        R baseline = family.get(i - 1);
        // Nothing follows for a full day from an empty one.
        if ((run.inputRecords() == 0) == (baseline.inputRecords() == 0)) {
          List<R> earlier =
              runs.stream().filter(other -> JobRun.OLDEST_FIRST.compare(other, run) < 0).toList();
          trials.add(modeler.trials(baseline, earlier).apply(run));
        }
      }
    }
    return trials;
  }

  /** Each run from each other run of its family, with nothing but that run's files. */
  public static <R extends JobRun> List<Trial> fromOneRun(
      Engine<R> engine, List<R> runs, ClusterSpec cluster) {
    List<Trial> trials = new ArrayList<>();
    for (List<R> all : families(runs, engine.modeler(new ClusterContext(cluster, Map.of())))) {
      List<R> family = all.subList(Math.max(0, all.size() - MOST_TRIALS_PER_FAMILY), all.size());
      for (R source : family) {
        family.stream()
            .filter(target -> !target.jobId().equals(source.jobId()))
            .map(
                engine
                    .modeler(new ClusterContext(cluster, engine.clusterStats(source)))
                    .trials(source, List.of(source)))
            .forEach(trials::add);
      }
    }
    return trials;
  }

  private static <R extends JobRun> Iterable<List<R>> families(
      List<R> runs, JobModeler<R> modeler) {
    return runs.stream()
        .filter(run -> run.canBeBaseline() && run.purpose() == RunPurpose.PRODUCTION)
        .sorted(JobRun.OLDEST_FIRST)
        .collect(Collectors.groupingBy(modeler::trialGroup, TreeMap::new, Collectors.toList()))
        .values();
  }
}
