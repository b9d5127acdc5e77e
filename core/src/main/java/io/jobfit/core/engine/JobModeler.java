package io.jobfit.core.engine;

import io.jobfit.core.advice.FailureFix;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.diff.RunPair;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fits one engine's models to the runs on one cluster. It may keep what it has fitted, so it is for
 * one thread. Wherever a method takes {@code runs}, they are all those of one family or script.
 */
public interface JobModeler<R extends JobRun> {
  /** Why a job gets no advice whatever its model says, if that is so. */
  Optional<String> whyLeaveAlone(R baseline);

  /** For tuning it as it ran. The baseline is one that {@link JobRun#canBeBaseline}. */
  FittedJob<?> fit(R baseline, List<R> runs, Policy policy);

  /**
   * For what-ifs about the baseline's family.
   *
   * @throws BadInputException if nothing can be predicted from the baseline
   */
  JobPredictor predictor(R baseline, List<R> runs, Policy policy);

  /** For moving it to other clusters. */
  SizingModel<R> forSizing(R baseline, List<R> runs, Policy policy);

  /** Empty unless the job now fails for a cause that settings can mend. */
  default Optional<FailureFix> failureFix(List<R> runs, Policy policy) {
    return Optional.empty();
  }

  /** Shared by the runs of a family that can be predicted from each other. */
  default String trialGroup(R run) {
    return run.family();
  }

  /**
   * Predicts other runs from this evidence, knowing of each only what its submission would show.
   */
  Function<R, Trial> trials(R baseline, List<R> evidence);

  /** Compares a later run with what the baseline's settings would have taken on its input. */
  Function<R, Outcome.Realised> counterfactual(R baseline, List<R> earlier);

  /** Of the baseline's tasks, and of its family as it stood when the newest run had ended. */
  Diagnosis diagnose(
      R baseline, R newest, List<R> runs, @Nullable Recommendation advice, Policy policy);

  /** Lays out two runs that have ended, to tell why their times differ. */
  RunPair pair(R a, R b);
}
