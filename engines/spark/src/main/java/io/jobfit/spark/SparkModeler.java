package io.jobfit.spark;

import io.jobfit.core.advice.FailureFix;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.Conditions;
import io.jobfit.dag.engine.DagClusterStats;
import io.jobfit.dag.engine.DagModeler;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Question;
import io.jobfit.dag.engine.TuningRules;
import io.jobfit.dag.findings.Remedies;
import io.jobfit.spark.advice.OutOfMemoryFix;
import io.jobfit.spark.advice.SparkRules;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Predicts, diagnoses, tunes and sizes the Spark applications of one cluster. */
final class SparkModeler extends DagModeler<SparkRun> {
  SparkModeler(ClusterContext context) {
    super(context);
  }

  @Override
  public Optional<String> whyLeaveAlone(SparkRun baseline) {
    if (!baseline.isBatch()) {
      return Optional.of(
          "It is a %s, and no batch job, so it is only costed and diagnosed."
              .formatted(baseline.kind().name().toLowerCase(Locale.ROOT)));
    }
    if (baseline.status() == RunStatus.INCOMPLETE) {
      return Optional.of("Its log has no end, so it is only costed and diagnosed.");
    }
    if (baseline.status() == RunStatus.SUCCEEDED
        && baseline.hasConf()
        && !baseline.canBeModelled()) {
      return Optional.of(
          baseline.hasAllStages()
              ? "It ran no task, so there is nothing to tune."
              : "Its log lacks some of its tasks, so it is only costed and diagnosed.");
    }
    return Optional.empty();
  }

  @Override
  public Optional<FailureFix> failureFix(List<SparkRun> runs, Policy policy) {
    return OutOfMemoryFix.of(runs, policy, cluster(), run -> conditions(run).pool());
  }

  @Override
  protected Question question(SparkRun baseline, WhatIf asked, Conditions conditions) {
    return SparkQuestions.of(asked, baseline, cluster(), conditions);
  }

  @Override
  protected TuningRules rules(SparkRun baseline, List<SparkRun> runs, Policy policy) {
    return new SparkRules(baseline, runs, policy);
  }

  @Override
  protected Remedies remedies(SparkRun run) {
    return new SparkRemedies(run);
  }

  @Override
  protected List<String> assumptions(SparkRun baseline) {
    List<String> notes = new ArrayList<>();
    if (baseline.has(Trait.SETTINGS_VARY)) {
      notes.add("Its session changed settings between queries. The last values are taken for all.");
    }
    if (baseline.has(Trait.RESOURCE_PROFILES)) {
      notes.add("Its executors had several resource profiles, and are taken to be all alike.");
    }
    return notes;
  }

  @Override
  protected DagClusterStats stats(SparkRun run) {
    return DagClusterStats.of(run, SparkEngine.STATS_LETTER);
  }

  /** On YARN the client's files say how large a container may be. */
  @Override
  protected Conditions conditions(SparkRun run) {
    Conditions usual = super.conditions(run);
    NodePool pool = usual.pool();
    SparkSubmission its = run.submission();
    return usual.on(
        new NodePool(
            pool.nodes(),
            pool.nodeMb(),
            pool.nodeCores(),
            limit(
                its.yarnLimit("mb"),
                seen(run).containerMb(),
                cluster().memoryMb(),
                pool.containerMb()),
            limit(
                its.yarnLimit("vcores"),
                seen(run).containerCores(),
                cluster().vcores(),
                pool.containerCores())),
        false);
  }

  private static int limit(
      OptionalDouble scheduler, int granted, @Nullable Integer node, int otherwise) {
    return scheduler.isEmpty()
        ? otherwise
        : (int)
            Math.min(
                Objects.requireNonNullElse(node, Integer.MAX_VALUE),
                Math.max(granted, scheduler.getAsDouble()));
  }

  @Override
  protected SettingCatalog catalog() {
    return SparkEngine.INSTANCE.settings();
  }
}
