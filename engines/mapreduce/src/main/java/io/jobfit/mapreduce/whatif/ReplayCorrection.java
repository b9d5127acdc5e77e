package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.schedule.Schedule;
import io.jobfit.mapreduce.schedule.Scheduler;

/** What a scheduler's simulation misses of a real run, up to the last map and after it. */
public final class ReplayCorrection {
  /** Misses nothing. */
  static final ReplayCorrection EXACT = new ReplayCorrection();

  private final Scheduler scheduler;
  private final StageResidual mapStage;
  private final StageResidual reduceStage;

  private record StageResidual(double observed, double replayed) {
    /**
     * A miss may be a share of the stage or a one-off delay. It shrinks with the stage, and grows
     * by the geometric mean of the two readings.
     */
    double corrected(double simulated) {
      double ratio = (simulated + 1e-3) / (replayed + 1e-3);
      return simulated + (observed - replayed) * (ratio < 1 ? ratio : Math.sqrt(ratio));
    }
  }

  private ReplayCorrection() {
    this.scheduler = Scheduler.FAST;
    this.mapStage = new StageResidual(0, 0);
    this.reduceStage = mapStage;
  }

  ReplayCorrection(Observation observation, Scheduler scheduler, JobLoad asItRan) {
    Schedule replay = scheduler.run(asItRan);
    double mapsEnd = observation.sinceLaunch(observation.maps().lastFinishMs());
    this.scheduler = scheduler;
    this.mapStage = new StageResidual(mapsEnd, replay.mapsEnd());
    this.reduceStage =
        new StageResidual(observation.seconds() - mapsEnd, replay.finish() - replay.mapsEnd());
  }

  Scheduler scheduler() {
    return scheduler;
  }

  /** A simulated job's time, with the misses carried over. */
  double corrected(Schedule schedule) {
    return mapStage.corrected(schedule.mapsEnd())
        + reduceStage.corrected(schedule.finish() - schedule.mapsEnd());
  }
}
