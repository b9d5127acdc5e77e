package io.jobfit.dag.model;

import io.jobfit.dag.model.FamilyCorrection.Correction;
import io.jobfit.dag.model.FamilyCorrection.Residual;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Predicts a family's runs from one of them, and from what its other runs teach. */
public final class DagModel {
  /** Fitting costs the cube of this, and a prediction its square. */
  private static final int MOST_OTHER_RUNS = 60;

  // The error that is usual when the logarithm of each of these changes by 1.
  private static final double EXECUTORS_ERROR = 0.04;
  private static final double TIME_ERROR = 0.04;
  private static final double INPUT_ERROR = 0.2;
  private static final double SLOTS_EACH_ERROR = 0.15;
  private static final double MEMORY_ERROR = 0.05;
  private static final double TASKS_ERROR = 0.05;

  /** Beyond about so many, executors get in each other's way at shared disks and networks. */
  private static final double CROWD = 16;

  private static final double CROWD_ERROR = 0.45;

  // The same for the factors by which warming up, and spills and cache misses, lengthen the tasks.
  private static final double WARM_UP_ERROR = 0.4;
  private static final double OVERFLOW_ERROR = 0.4;

  private final RunSimulator simulator;
  private final double[] origin;
  private final FamilyCorrection correction;
  private final int runs;

  private DagModel(RunObservation baseline, List<RunObservation> others) {
    this.simulator = new RunSimulator(baseline, StageFitter.fit(baseline, others));
    this.origin = circumstances(baseline.settings(), 1, simulator.simulate(baseline.settings(), 1));
    List<Residual> residuals = new ArrayList<>();
    residuals.add(new Residual(new double[origin.length], 0));
    for (RunObservation other : others) {
      double inputScale = ObservedRun.ratio(other.inputBytes(), baseline.inputBytes());
      DagForecast simulated = simulator.simulate(other.settings(), inputScale);
      residuals.add(
          new Residual(
              position(other.settings(), inputScale, simulated),
              Math.log(ObservedRun.ratio(other.dag().durationMs() / 1000.0, simulated.seconds()))));
    }
    this.correction = new FamilyCorrection(residuals);
    this.runs = residuals.size();
  }

  /**
   * Fits the model.
   *
   * @param others the family's other successful runs, newest first. Of very many it takes some with
   *     each of their settings: those nearest the baseline in input, and then the newest
   */
  public static DagModel fit(ObservedRun baseline, List<ObservedRun> others) {
    RunObservation seen = RunObservation.of(baseline);
    return new DagModel(
        seen, mostTelling(others, seen.inputBytes()).stream().map(RunObservation::of).toList());
  }

  /** With the input as a multiple of the baseline's. */
  public DagForecast predict(DagSettings settings, double inputScale) {
    DagForecast simulated = simulator.simulate(settings, inputScale);
    Correction learnt = correction.at(position(settings, inputScale, simulated));
    return simulated.stretched(Math.exp(learnt.shift()), learnt.sigma());
  }

  /** How many runs it rests on, with the baseline. */
  public int runs() {
    return runs;
  }

  /** The standard deviation of the logarithm of the times of runs that are alike. */
  public double noise() {
    return correction.noise();
  }

  /**
   * Whether the baseline got far fewer executors than dynamic allocation must have asked for. It is
   * then taken to get no more in any prediction, beyond its minimum.
   */
  public boolean clusterWasFull() {
    return simulator.clusterWasFull();
  }

  private static List<ObservedRun> mostTelling(List<ObservedRun> others, double inputBytes) {
    record Candidate(ObservedRun run, double inputDistance) {}
    List<Candidate> candidates = new ArrayList<>();
    for (ObservedRun run : others) {
      double bytes = run.inputBytes();
      // Nothing follows for a full day from an empty one.
      if ((bytes == 0) == (inputBytes == 0)) {
        double doublings = Math.log(ObservedRun.ratio(bytes, inputBytes)) / Math.log(2);
        candidates.add(new Candidate(run, Math.rint(Math.abs(doublings))));
      }
    }
    candidates.sort(Comparator.comparingDouble(Candidate::inputDistance));
    record Ranked(ObservedRun run, int rank) {}
    Map<DagSettings, Integer> taken = new HashMap<>();
    List<Ranked> ranked = new ArrayList<>();
    for (Candidate each : candidates) {
      ranked.add(new Ranked(each.run(), taken.merge(each.run().settings(), 1, Integer::sum)));
    }
    ranked.sort(Comparator.comparingInt(Ranked::rank));
    return ranked.stream().limit(MOST_OTHER_RUNS).map(Ranked::run).toList();
  }

  private double[] position(DagSettings settings, double inputScale, DagForecast simulated) {
    double[] position = circumstances(settings, inputScale, simulated);
    for (int i = 0; i < position.length; i++) {
      position[i] -= origin[i];
    }
    return position;
  }

  private static double[] circumstances(
      DagSettings settings, double inputScale, DagForecast simulated) {
    double allMs = 1;
    double warmUpMs = 0;
    double overflowMs = 0;
    for (StageForecast stage : simulated.stages()) {
      allMs += stage.tasks() * stage.meanTask().totalMs();
      warmUpMs += stage.tasks() * stage.meanTask().warmUpMs();
      overflowMs += stage.tasks() * (stage.meanTask().spillMs() + stage.meanTask().cacheMissMs());
    }
    ExecutorShape executor = settings.executor();
    return new double[] {
      EXECUTORS_ERROR * Math.log(Math.max(1, simulated.peakExecutors())),
      CROWD_ERROR * Math.log(CROWD + simulated.peakExecutors()),
      TIME_ERROR * Math.log(Math.max(1e-3, simulated.seconds())),
      INPUT_ERROR * Math.log(inputScale),
      SLOTS_EACH_ERROR * Math.log(executor.slots()),
      MEMORY_ERROR * Math.log(executor.heapBytes()),
      TASKS_ERROR * Math.log((double) Math.max(1, simulated.tasks())),
      WARM_UP_ERROR * Math.log(allMs / (allMs - warmUpMs)),
      OVERFLOW_ERROR * Math.log(allMs / (allMs - overflowMs))
    };
  }
}
