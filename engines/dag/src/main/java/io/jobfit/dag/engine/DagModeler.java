package io.jobfit.dag.engine;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.diff.RunPair;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.findings.DagDiagnoser;
import io.jobfit.dag.findings.DagRunPairs;
import io.jobfit.dag.findings.Remedies;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fits the model to the runs on one cluster. An engine adds its questions, its rules and its
 * remedies.
 */
public abstract class DagModeler<R extends SubmittedRun> implements JobModeler<R> {
  private static final int RECENT_RUNS = 30;

  private final ClusterContext context;

  protected DagModeler(ClusterContext context) {
    this.context = context;
  }

  /**
   * Reads a what-if's settings.
   *
   * @param conditions with its input and its nodes
   * @throws BadInputException if the job cannot run so
   */
  protected abstract Question question(R baseline, WhatIf asked, Conditions conditions);

  protected abstract TuningRules rules(R baseline, List<R> runs, Policy policy);

  protected abstract Remedies remedies(R run);

  /** What the reader of any prediction from this run should know. */
  protected abstract List<String> assumptions(R baseline);

  /** What this run alone shows of its cluster. */
  protected abstract DagClusterStats stats(R run);

  protected ClusterSpec cluster() {
    return context.spec();
  }

  /** As the run had them. */
  protected Conditions conditions(R run) {
    return Conditions.asItRan(NodePool.of(cluster(), seen(run)));
  }

  /** What all runs show of this one's cluster. */
  protected DagClusterStats seen(R run) {
    DagClusterStats own = stats(run);
    return own.merge(context.stats().getOrDefault(run.executionEngine(), own));
  }

  @Nullable String nodeTypeName(R run) {
    String name = cluster().nodeType() != null ? cluster().nodeType() : run.nodeType();
    return name == null ? null : name.toLowerCase(Locale.ROOT);
  }

  @Nullable NodeType nodeType(R run, NodeEvidence evidence) {
    return Optional.ofNullable(nodeTypeName(run)).flatMap(evidence.catalogue()::find).orElse(null);
  }

  DagForecaster forecaster(R baseline, List<R> runs) {
    return new DagForecaster(
        baseline, runs, context.calibration(baseline.executionEngine()).scale());
  }

  /**
   * Fitted to the recent run with the most tasks, if that has more than the baseline and an input
   * that the advice is meant for. Slots that just hold one day's tasks give the next a further
   * wave.
   */
  @Nullable DagForecaster busiest(R baseline, List<R> runs) {
    double mostBytes = DagJob.INPUT_RANGE * baseline.dag().succeeded().readBytes();
    return Baselines.newestFirst(runs).stream()
        .filter(run -> run.canBeBaseline() && run.family().equals(baseline.family()))
        .limit(RECENT_RUNS)
        .filter(
            run ->
                tasks(run) > tasks(baseline)
                    && run.dag().succeeded().readBytes() <= mostBytes
                    && run.isSetLike(baseline))
        .max(Comparator.comparingLong(DagModeler::tasks))
        .map(run -> forecaster(run, List.of()))
        .orElse(null);
  }

  private static long tasks(SubmittedRun run) {
    return run.dag().succeeded().count();
  }

  @Override
  public DagJob fit(R baseline, List<R> runs, Policy policy) {
    return new DagJob(
        forecaster(baseline, runs),
        busiest(baseline, runs),
        rules(baseline, runs, policy),
        baseline.submission(),
        conditions(baseline),
        DagJob.Fit.AS_SET);
  }

  @Override
  public DagPredictor<R> predictor(R baseline, List<R> runs, Policy policy) {
    return new DagPredictor<>(this, baseline, runs, policy);
  }

  @Override
  public SizingModel<R> forSizing(R baseline, List<R> runs, Policy policy) {
    return new DagSizingModel<>(
        this,
        baseline,
        forecaster(baseline, runs),
        rules(baseline, runs, policy),
        conditions(baseline));
  }

  @Override
  public Function<R, Trial> trials(R baseline, List<R> evidence) {
    return forecaster(baseline, evidence)::trial;
  }

  @Override
  public Function<R, Outcome.Realised> counterfactual(R baseline, List<R> earlier) {
    return forecaster(baseline, earlier)::counterfactual;
  }

  @Override
  public Diagnosis diagnose(
      R baseline, R newest, List<R> runs, @Nullable Recommendation advice, Policy policy) {
    List<R> family =
        runs.stream()
            .filter(run -> JobRun.OLDEST_FIRST.compare(run, newest) <= 0)
            .sorted(JobRun.OLDEST_FIRST)
            .toList();
    return DagDiagnoser.of(
        baseline,
        baseline.submission().forModel(),
        family.subList(Math.max(0, family.size() - Diagnosis.LATEST_RUNS), family.size()),
        remedies(baseline),
        advice == null ? Double.NaN : advice.activity().expectedPerDay());
  }

  /** The settings that a policy may name. */
  protected abstract SettingCatalog catalog();

  @Override
  public RunPair pair(R a, R b) {
    return DagRunPairs.of(
        a,
        b,
        a.hasConf()
            && b.hasConf()
            && !containers(a.submission()).equals(containers(b.submission())));
  }

  private static List<Object> containers(Submission run) {
    return List.of(
        run.forModel().allocation(),
        run.forModel().executor().slots(),
        run.forModel().reusesExecutors(),
        run.containerMb());
  }
}
