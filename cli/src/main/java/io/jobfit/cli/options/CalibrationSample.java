package io.jobfit.cli.options;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Calibrator;
import io.jobfit.core.backtest.FamilyErrors;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.store.row.ValueOrProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The back-tests that set the width of a question's intervals, as a night would run them. */
public final class CalibrationSample {
  private CalibrationSample() {}

  /** With a calibration from these runs of its own, for each engine that has none yet. */
  static ClusterContext calibrated(ClusterContext cluster, List<JobRun> runs) {
    ClusterContext calibrated = cluster;
    for (List<JobRun> ofEngine :
        runs.stream().collect(Collectors.groupingBy(JobRun::executionEngine)).values()) {
      String engine = ofEngine.get(0).executionEngine();
      if (!cluster.calibrations().containsKey(engine)) {
        calibrated =
            calibrated.with(Calibrator.calibrate(engine, errors(chosen(ofEngine), cluster)));
      }
    }
    return calibrated;
  }

  /** What the calibration of this job's cluster and engine rests on. */
  public static List<FamilyErrors> behind(JobHistoryView job, RunSources sources) {
    String cluster = job.baseline().cluster();
    return errors(
        job.context().calibration(job.engine().name()).withoutUnit().keySet().stream()
            .map(
                unit ->
                    sources.runsOf(unit).stream()
                        .filter(run -> run.cluster().equals(cluster))
                        .toList())
            .filter(runs -> !runs.isEmpty()),
        job.context());
  }

  private static Stream<List<JobRun>> chosen(List<JobRun> runs) {
    TreeMap<Double, List<JobRun>> ranked = new TreeMap<>();
    for (List<JobRun> unit :
        runs.stream().collect(Collectors.groupingBy(JobRun::unitKey)).values()) {
      Calibrator.rank(unit.stream().map(run -> InstalledEngines.ALL.summarize(run, "")).toList())
          .ifPresent(rank -> ranked.put(rank, unit));
    }
    return ranked.values().stream().limit(Calibrator.MOST_UNITS);
  }

  /** A job that the model fails on must not fail a question about another. */
  private static List<FamilyErrors> errors(Stream<List<JobRun>> units, ClusterContext cluster) {
    List<FamilyErrors> errors = new ArrayList<>();
    units.forEach(
        runs -> {
          JobRun first = runs.get(0);
          ValueOrProblem.of(
                  RunKey.of(first),
                  "calibrate on " + first.unitKey(),
                  () ->
                      Optional.of(
                          new Backtest<>(InstalledEngines.ALL.of(first), runs, cluster).errors()))
              .values()
              .forEachRemaining(errors::addAll);
        });
    return errors;
  }
}
