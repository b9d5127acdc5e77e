package io.jobfit.tez;

import io.jobfit.core.advice.FailureFix;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.Conditions;
import io.jobfit.dag.engine.DagClusterStats;
import io.jobfit.dag.engine.DagModeler;
import io.jobfit.dag.engine.Question;
import io.jobfit.dag.engine.TuningRules;
import io.jobfit.dag.findings.Remedies;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.tez.advice.LargerContainer;
import io.jobfit.tez.advice.TezRules;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Predicts, diagnoses, tunes and sizes the Tez DAGs of one cluster. */
final class TezModeler extends DagModeler<TezRun> {
  TezModeler(ClusterContext context) {
    super(context);
  }

  @Override
  public Optional<String> whyLeaveAlone(TezRun run) {
    return Stream.of(
            run.has(QueryTrait.LLAP) ? "It runs under LLAP, which has no containers to size" : "",
            run.has(QueryTrait.NO_QUERY) ? "Its plan shows no Hive query" : "",
            run.has(QueryTrait.SEVERAL_DAGS)
                ? "Its query runs several DAGs, which a SET would all reach"
                : "",
            run.status() == RunStatus.SUCCEEDED && !run.hasAllStages()
                ? "Its history lacks some of its tasks, or has over "
                    + DagLimits.EXECUTORS
                    + " containers"
                : "",
            run.hasConf()
                    && run.dag().peakHeapBytes()
                        > run.submission().forModel().executor().heapBytes() * 1.05
                    && !run.has(QueryTrait.OWN_SETTINGS_SHOWN)
                ? "Its tasks had more heap than its session gives, and its history does not show"
                    + " its own settings without "
                    + TezSettings.SHOW_SETTINGS
                    + "=true"
                : "")
        .filter(why -> !why.isEmpty())
        .findFirst()
        .map(why -> why + ", so it gets no advice.");
  }

  @Override
  public Optional<FailureFix> failureFix(List<TezRun> runs, Policy policy) {
    return LargerContainer.after(runs, policy, cluster());
  }

  @Override
  protected Question question(TezRun baseline, WhatIf asked, Conditions conditions) {
    return TezQuestions.of(asked, baseline, conditions);
  }

  @Override
  protected TuningRules rules(TezRun baseline, List<TezRun> runs, Policy policy) {
    return new TezRules(baseline, runs, policy);
  }

  @Override
  protected Remedies remedies(TezRun run) {
    return new TezRemedies(run.submission());
  }

  @Override
  protected List<String> assumptions(TezRun baseline) {
    return TezRules.assumptions(baseline);
  }

  @Override
  protected DagClusterStats stats(TezRun run) {
    return TezEngine.INSTANCE.clusterStats(run);
  }

  @Override
  protected SettingCatalog catalog() {
    return TezEngine.INSTANCE.settings();
  }
}
