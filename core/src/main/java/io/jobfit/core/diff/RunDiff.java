package io.jobfit.core.diff;

import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why run B took longer or less than run A.
 *
 * @param causes largest first, whatever their sign. They add up to B less A
 * @param stages the same, stage by stage
 */
public record RunDiff(
    JobRun a,
    JobRun b,
    List<RunPair.SettingDifference> settings,
    List<CauseShare> causes,
    List<StageCauses> stages) {
  /** What one cause added to B. */
  public record CauseShare(Cause cause, double seconds, String detail) {}

  /** One stage's part of each run's time. */
  public record StageCauses(
      String name, double secondsOfA, double secondsOfB, Map<Cause, Double> causes) {}

  /**
   * Compares two runs.
   *
   * @throws BadInputException if their engines differ, or one has no end
   */
  public static <R extends JobRun> RunDiff of(JobModeler<R> modeler, R a, R b) {
    if (!a.executionEngine().equals(b.executionEngine())) {
      throw new BadInputException(
          "%s ran on %s and %s on %s. Only runs of one engine can be compared."
              .formatted(a.jobId(), a.executionEngine(), b.jobId(), b.executionEngine()));
    }
    for (R run : List.of(a, b)) {
      if (run.seconds() == null) {
        throw new BadInputException(
            "The history of %s does not show its start and its end. Name a run that has ended."
                .formatted(run.jobId()));
      }
    }
    return new CauseFinder<>(modeler, a, b).diff();
  }

  /** From submission to launch; null if the history does not show that. */
  public static @Nullable Double queueSeconds(JobRun run) {
    Long submit = run.submitMs();
    Long launch = run.launchMs();
    return submit == null || launch == null
        ? null
        : Double.valueOf(Math.max(0, launch - submit) / 1000.0);
  }
}
