package io.jobfit.core.sizing;

import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.sizing.WorkloadPlan.StageRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns the runs of one execution of a job or script into steps, with the gaps between them. */
final class ExecutionSteps {
  /** Any longer from submission to launch was queueing, which is simulated instead. */
  private static final long MOST_LAUNCH_MS = 15_000;

  /** Inputs within 2% of each other share a prediction. */
  private static final double SCALE_STEP = 0.02;

  private ExecutionSteps() {}

  /**
   * A stage waits for those that had ended when it was submitted. One that waits for none has no
   * steps to wait for, and arrives when it was submitted.
   *
   * @param runs of the tuning unit's stages
   * @param first the position that the first step will have
   * @param arrival the seconds at which the first run launches
   */
  static List<StageRun> steps(
      int job, SizingModel<JobRun> model, List<JobRun> runs, int first, double arrival) {
    List<JobRun> ordered = runs.stream().sorted(JobRun.OLDEST_FIRST).toList();
    List<String> families = model.stages().stream().map(JobRun::family).toList();
    List<StageRun> steps = new ArrayList<>();
    for (JobRun run : ordered) {
      List<Integer> after = new ArrayList<>();
      long ready = launchMs(ordered.get(0));
      for (int i = 0; i < steps.size(); i++) {
        long finish = Objects.requireNonNull(ordered.get(i).finishMs());
        if (finish <= run.startMs()) {
          after.add(first + i);
          ready = Math.max(ready, finish);
        }
      }
      int stage = families.indexOf(run.family());
      double scale = model.inputRatioTo(run, stage);
      steps.add(
          new StageRun(
              job,
              stage,
              Math.exp(Math.rint(Math.log(scale) / SCALE_STEP) * SCALE_STEP),
              arrival,
              Math.max(0, launchMs(run) - ready) / 1000.0,
              after));
    }
    return steps;
  }

  /** When the run would have launched on an empty cluster. */
  static long launchMs(JobRun run) {
    Long submitted = run.submitMs();
    return submitted == null ? run.startMs() : Math.min(run.startMs(), submitted + MOST_LAUNCH_MS);
  }
}
