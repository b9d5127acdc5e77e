package io.jobfit.core.backtest;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Predicts the real runs of one family or script from its other runs. No model is scored on a run
 * that it was fitted to, and no interval on a run that it was calibrated on. For one thread.
 */
public final class Backtest<R extends JobRun> {
  /** A night tests so many of a family's latest runs. Each fits the family's models anew. */
  public static final int NIGHTLY_TRIALS = 5;

  private final List<R> runs;
  private final Calibration calibration;
  private final List<FamilyTrials<R>> families;

  public Backtest(Engine<R> engine, List<R> runs, ClusterContext context) {
    // The cluster's typical costs were fitted to these very runs, so only its nodes are used.
    JobModeler<R> modeler = engine.modeler(context.withoutCosts());
    this.runs = runs;
    this.calibration = context.calibration(engine.name());
    this.families =
        runs.stream()
            .filter(run -> run.canBeBaseline() && run.purpose() == RunPurpose.PRODUCTION)
            .sorted(JobRun.OLDEST_FIRST)
            .collect(Collectors.groupingBy(modeler::trialGroup, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(family -> new FamilyTrials<>(engine, modeler, context.spec(), runs, family))
            .toList();
  }

  /** Each of a family's latest runs, from the runs before it, with the built-in intervals. */
  public static <R extends JobRun> List<Trial> fromEarlierRuns(
      Engine<R> engine, List<R> runs, ClusterContext context) {
    return new Backtest<>(engine, runs, context).latest(FamilyTrials.LATEST_RUNS);
  }

  /** Each run from each other run of its family, with nothing but that run's files. */
  public static <R extends JobRun> List<Trial> fromOneRun(
      Engine<R> engine, List<R> runs, ClusterSpec cluster) {
    return new Backtest<>(engine, runs, new ClusterContext(cluster, Map.of())).pairs();
  }

  List<R> runs() {
    return runs;
  }

  Calibration calibration() {
    return calibration;
  }

  List<FamilyTrials<R>> families() {
    return families;
  }

  List<Trial> latest(int count) {
    return families.stream()
        .flatMap(family -> family.fromEarlierRuns(count, run -> false).stream())
        .toList();
  }

  private List<Trial> pairs() {
    return families.stream().flatMap(family -> family.allPairs().stream()).toList();
  }

  /** What it adds to its cluster's calibration. */
  public List<FamilyErrors> errors() {
    return errors(run -> false);
  }

  private List<FamilyErrors> errors(Predicate<JobRun> hidden) {
    List<FamilyErrors> errors = new ArrayList<>();
    for (FamilyTrials<R> family : families) {
      List<Trial> trials = new ArrayList<>(family.fromEarlierRuns(NIGHTLY_TRIALS, hidden));
      trials.addAll(family.somePairs(hidden));
      errors.add(FamilyErrors.of(family.newest().unitKey(), trials));
    }
    return errors;
  }

  /**
   * The trials of {@link #fromOneRun}, or else of {@link #fromEarlierRuns}, with calibrated
   * intervals. Each is calibrated as if its run's execution had never been, and unless it is a
   * pair, this job's later runs neither.
   *
   * @param sample what the cluster's calibration rests on
   */
  public List<Trial> calibrated(boolean pairs, List<FamilyErrors> sample) {
    Map<String, R> byId = new HashMap<>();
    runs.forEach(run -> byId.put(run.jobId(), run));
    Set<String> units = runs.stream().map(JobRun::unitKey).collect(Collectors.toSet());
    List<FamilyErrors> others =
        sample.stream().filter(one -> !units.contains(one.unitKey())).toList();
    Function<R, IntervalScale> without =
        target -> {
          List<FamilyErrors> known = new ArrayList<>(others);
          known.addAll(
              errors(
                  run ->
                      run.execution().equals(target.execution())
                          || (!pairs && JobRun.OLDEST_FIRST.compare(run, target) > 0)));
          return Calibrator.scale(known);
        };
    IntervalScale ofOthers = others.size() == sample.size() ? Calibrator.scale(sample) : null;
    Map<String, IntervalScale> scales = new HashMap<>();
    List<Trial> trials = new ArrayList<>();
    for (Trial trial : pairs ? pairs() : latest(FamilyTrials.LATEST_RUNS)) {
      R target = Objects.requireNonNull(byId.get(trial.jobId()));
      trials.add(
          trial.scaled(
              ofOthers != null
                  ? ofOthers
                  : scales.computeIfAbsent(target.execution(), any -> without.apply(target))));
    }
    return trials;
  }
}
