package io.jobfit.core.advice;

import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import java.util.List;

/**
 * The run that a question starts from, with its job's other runs and its cluster.
 *
 * @param runs the runs of its script or family, with itself
 */
public record JobHistoryView(
    Engine<JobRun> engine, JobRun baseline, List<JobRun> runs, ClusterContext context) {
  /**
   * Starts from the run with this job id, or from the latest of this family or script. For a script
   * that is the longest stage of its latest execution.
   *
   * @param runs those of its script or family, on one cluster
   */
  public static JobHistoryView of(
      Engines engines, String key, List<JobRun> runs, ClusterContext context) {
    JobRun baseline =
        runs.stream()
            .filter(run -> run.jobId().equals(key))
            .findFirst()
            .orElseGet(() -> latest(key, runs));
    return new JobHistoryView(
        engines.of(baseline),
        baseline,
        runs.stream()
            .filter(
                run ->
                    run.purpose() == RunPurpose.PRODUCTION || run.jobId().equals(baseline.jobId()))
            .toList(),
        context);
  }

  private static JobRun latest(String key, List<JobRun> runs) {
    List<JobRun> production =
        runs.stream().filter(run -> run.purpose() == RunPurpose.PRODUCTION).toList();
    List<JobRun> all = production.isEmpty() ? runs : production;
    List<JobRun> family = all.stream().filter(run -> run.family().equals(key)).toList();
    return family.isEmpty() ? Baselines.ofScript(all) : Baselines.ofFamily(family);
  }

  /** With only these of its runs, from the latest of them. */
  public JobHistoryView only(List<JobRun> some) {
    return new JobHistoryView(engine, Baselines.ofScript(some), some, context);
  }

  /**
   * The baseline if that is its id, and otherwise the last run of its family, however that went.
   */
  public JobRun namedOrNewest(String typed) {
    return JobNames.spellings(typed).contains(baseline.jobId())
        ? baseline
        : runs.stream()
            .filter(run -> run.family().equals(baseline.family()))
            .max(JobRun.OLDEST_FIRST)
            .orElse(baseline);
  }

  public Advisor<JobRun> advisor(Policy policy, Advisor.TuningMethod method) {
    return new Advisor<>(engine, context, policy, method);
  }

  /** Of the stages that start from these runs. */
  public TimeCheck timeCheck(List<JobRun> baselines) {
    return TimeCheck.of(new Backtest<>(engine, runs, context), baselines);
  }

  public JobModeler<JobRun> modeler() {
    return engine.modeler(context);
  }

  /**
   * For what-ifs about the baseline's family.
   *
   * @throws BadInputException if nothing can be predicted from the baseline
   */
  public JobPredictor predictor(Policy policy) {
    return modeler().predictor(baseline, runs, policy);
  }
}
