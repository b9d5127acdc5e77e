package io.jobfit.spark;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.dag.findings.DagDiagnoser;
import io.jobfit.spark.predict.SparkForecaster;
import io.jobfit.spark.predict.SparkPredictor;
import io.jobfit.spark.predict.Submission;
import io.jobfit.spark.run.SparkRun;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Predicts and diagnoses the Spark applications of one cluster. It neither tunes nor sizes them.
 */
record SparkModeler(ClusterSpec cluster) implements JobModeler<SparkRun> {
  private static final int LATEST_RUNS = 20;

  @Override
  public Optional<String> whyLeaveAlone(SparkRun baseline) {
    return Optional.of(
        baseline.isBatch()
            ? "jobfit does not search a Spark application's settings. See its findings, and try a"
                + " change with whatif."
            : "It is a %s, and no batch job, so it is only costed and diagnosed."
                .formatted(baseline.kind().name().toLowerCase(Locale.ROOT)));
  }

  @Override
  public FittedJob<?> fit(SparkRun baseline, List<SparkRun> runs, Policy policy) {
    throw new BadInputException(whyLeaveAlone(baseline).orElseThrow());
  }

  @Override
  public JobPredictor predictor(SparkRun baseline, List<SparkRun> runs, Policy policy) {
    return new SparkPredictor(baseline, runs, cluster);
  }

  @Override
  public boolean canSize() {
    return false;
  }

  @Override
  public SizingModel<SparkRun> forSizing(SparkRun baseline, List<SparkRun> runs, Policy policy) {
    throw new BadInputException(
        "%s is a Spark application, and only MapReduce jobs can be sized. Ask whatif about its executors."
            .formatted(baseline.family()));
  }

  @Override
  public Function<SparkRun, Trial> trials(SparkRun baseline, List<SparkRun> evidence) {
    return new SparkForecaster(baseline, evidence)::trial;
  }

  @Override
  public Function<SparkRun, Outcome.Realised> counterfactual(
      SparkRun baseline, List<SparkRun> earlier) {
    return new SparkForecaster(baseline, earlier)::counterfactual;
  }

  @Override
  public Diagnosis diagnose(
      SparkRun baseline,
      SparkRun newest,
      List<SparkRun> runs,
      @Nullable Recommendation advice,
      Policy policy) {
    List<SparkRun> family =
        runs.stream()
            .filter(run -> JobRun.OLDEST_FIRST.compare(run, newest) <= 0)
            .sorted(JobRun.OLDEST_FIRST)
            .toList();
    return DagDiagnoser.of(
        baseline,
        Submission.of(baseline).forModel(),
        family.subList(Math.max(0, family.size() - LATEST_RUNS), family.size()),
        new SparkRemedies(baseline),
        advice == null ? Double.NaN : advice.activity().expectedPerDay());
  }
}
