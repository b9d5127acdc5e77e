package io.jobfit.mapreduce;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.diff.RunPair;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.findings.Diagnoser;
import io.jobfit.mapreduce.findings.MapReduceRunPairs;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.sizing.MapReduceSizingModel;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.TuningUnits;
import io.jobfit.mapreduce.whatif.BacktestTrials;
import io.jobfit.mapreduce.whatif.FittedModels;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits MapReduce's models to the runs on one cluster. */
final class MapReduceModeler implements JobModeler<Run> {
  private final ClusterContext context;
  private final FittedModels forTrials;

  MapReduceModeler(ClusterContext context) {
    this.context = context;
    this.forTrials = new FittedModels(context);
  }

  @Override
  public Optional<String> whyLeaveAlone(Run baseline) {
    if (baseline.status() == RunStatus.SUCCEEDED && baseline.maps() == 0) {
      return Optional.of("It had no input and ran no map, so there is nothing to tune.");
    }
    return baseline.isLauncher()
        ? Optional.of(
            "It only launches other jobs and waits for them. Its settings would be passed on to"
                + " them.")
        : Optional.empty();
  }

  @Override
  public FittedJob<?> fit(Run baseline, List<Run> runs, Policy policy) {
    return new MapReduceJob(TuningUnits.of(baseline, runs, Question.AS_IT_RAN, context, policy));
  }

  @Override
  public JobPredictor predictor(Run baseline, List<Run> runs, Policy policy) {
    return new MapReducePredictor(baseline, runs, context, policy);
  }

  @Override
  public SizingModel<Run> forSizing(Run baseline, List<Run> runs, Policy policy) {
    return new MapReduceSizingModel(
        TuningUnits.of(baseline, runs, Question.AS_IT_RAN, context, policy), runs, context, policy);
  }

  @Override
  public String trialGroup(Run run) {
    return run.family() + (run.reduces() == 0 ? " map-only" : "");
  }

  @Override
  public Function<Run, Trial> trials(Run baseline, List<Run> evidence) {
    Forecaster job = new Forecaster(baseline, evidence, forTrials);
    return target -> BacktestTrials.of(job, Observation.of(target).orElseThrow());
  }

  @Override
  public Function<Run, Outcome.Realised> counterfactual(Run baseline, List<Run> earlier) {
    Forecaster without = new Forecaster(baseline, earlier, context);
    return run ->
        BacktestTrials.counterfactual(
            without, new JobModel(Observation.of(run).orElseThrow(), context));
  }

  @Override
  public Diagnosis diagnose(
      Run baseline, Run newest, List<Run> runs, @Nullable Recommendation advice, Policy policy) {
    return Diagnoser.of(baseline, newest, runs, advice, context, policy);
  }

  @Override
  public RunPair pair(Run a, Run b) {
    return MapReduceRunPairs.of(a, b, MapReduceClusterStats.of(context));
  }
}
