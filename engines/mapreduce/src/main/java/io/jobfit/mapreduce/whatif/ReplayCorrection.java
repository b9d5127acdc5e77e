package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.schedule.Schedule;
import io.jobfit.mapreduce.schedule.Scheduler;

/** What a scheduler's simulation misses of a real run, up to the last map and after it. */
public record ReplayCorrection(
    Scheduler scheduler, StageResidual mapStage, StageResidual reduceStage) {
  /** Misses nothing. */
  static final ReplayCorrection EXACT =
      new ReplayCorrection(Scheduler.FAST, new StageResidual(0, 0), new StageResidual(0, 0));

  record StageResidual(double observed, double replayed) {
    /**
     * A miss may be a share of the stage or a one-off delay. It shrinks with the stage, and grows
     * by the geometric mean of the two readings.
     */
    double corrected(double simulated) {
      double ratio = (simulated + 1e-3) / (replayed + 1e-3);
      return simulated + (observed - replayed) * (ratio < 1 ? ratio : Math.sqrt(ratio));
    }
  }

  static ReplayCorrection of(Observation observation, Scheduler scheduler, JobLoad asItRan) {
    Schedule replay = scheduler.run(asItRan);
    double mapsEnd = observation.sinceLaunch(observation.maps().lastFinishMs());
    return new ReplayCorrection(
        scheduler,
        new StageResidual(mapsEnd, replay.mapsEnd()),
        new StageResidual(observation.seconds() - mapsEnd, replay.finish() - replay.mapsEnd()));
  }

  /** A simulated job's time, with the misses carried over. */
  double corrected(Schedule schedule) {
    return mapStage.corrected(schedule.mapsEnd())
        + reduceStage.corrected(schedule.finish() - schedule.mapsEnd());
  }
}
