package io.jobfit.spark.run;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.engine.SubmittedRun;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a Spark application.
 *
 * @param jobId the application's id, with {@code _ATTEMPT} where the log has one
 * @param submissionKey what {@code SparkKeys.submission} gives for its command line
 * @param statusInferred whether the status was told from its jobs, for want of an exit code
 * @param causes why any of its jobs, tasks or executors failed
 * @param startedMs when its Spark context started: the zero of the DAG's times
 * @param hasConf whether the log has its environment
 * @param driverPeakHeapBytes with garbage; null if not measured
 * @param executorPeakRssBytes the most that an executor's processes held; null without process-tree
 *     metrics
 */
public record SparkRun(
    String cluster,
    String jobId,
    String name,
    String user,
    String queue,
    String family,
    String submissionKey,
    Submitter submitter,
    ApplicationKind kind,
    Master master,
    RunStatus status,
    boolean statusInferred,
    Failure failure,
    Set<Failure> causes,
    @Nullable Long submitMs,
    long startedMs,
    boolean hasConf,
    SparkSettings settings,
    Set<Trait> traits,
    @Nullable Long driverPeakHeapBytes,
    @Nullable Long executorPeakRssBytes,
    Dag dag)
    implements SubmittedRun {
  public static final String ENGINE = "spark";

  public SparkRun {
    causes = Collections.unmodifiableSet(new TreeSet<>(causes));
    traits = Collections.unmodifiableSet(new TreeSet<>(traits));
  }

  public SparkRun withCluster(String other) {
    return new SparkRun(
        other,
        jobId,
        name,
        user,
        queue,
        family,
        submissionKey,
        submitter,
        kind,
        master,
        status,
        statusInferred,
        failure,
        causes,
        submitMs,
        startedMs,
        hasConf,
        settings,
        traits,
        driverPeakHeapBytes,
        executorPeakRssBytes,
        dag);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public SparkSubmission submission() {
    return SparkSubmission.of(this);
  }

  /**
   * In cluster mode the log does not show the command line, so a key that is set may have its
   * option there.
   */
  @Override
  public Recommendation.SetBy setBy(String key) {
    SparkSettings.Source source =
        SparkSetting.withKey(key).map(settings::source).orElse(SparkSettings.Source.DEFAULT);
    boolean hidden =
        source == SparkSettings.Source.UNKNOWN
            && has(Trait.CLUSTER_MODE)
            && SparkKeys.OPTIONS.containsKey(key);
    return source.beatsCommandLine()
        ? Recommendation.SetBy.CODE
        : hidden || source == SparkSettings.Source.OPTION
            ? Recommendation.SetBy.OPTION
            : Recommendation.SetBy.SETTING;
  }

  @Override
  public @Nullable String nodeType() {
    return settings.stamp(Stamps.NODE_TYPE);
  }

  /** Its containers' memory times their time, busy or idle; null if its settings are not known. */
  @Override
  public @Nullable Double gbSeconds() {
    if (!hasConf) {
      return null;
    }
    double mbMs = (double) submission().masterMb() * dag.durationMs();
    for (Executor executor : dag.executors()) {
      mbMs +=
          (double) Objects.requireNonNullElse(executor.containerMb(), 0)
              * (executor.endMs() - executor.startMs());
    }
    return mbMs / 1024 / 1000;
  }

  /** A slot has as many cores as a task takes. */
  @Override
  public double vcoreSeconds() {
    double masterCores =
        submission().masterMb() == 0
            ? 0
            : has(Trait.CLUSTER_MODE)
                ? settings.number("spark.driver.cores", Unit.COUNT).orElse(1)
                : 1;
    return masterCores * dag.durationMs() / 1000
        + settings.get(SparkSetting.TASK_CPUS)
            * dag.executors().stream().mapToDouble(one -> one.slots() * one.seconds()).sum();
  }

  @Override
  public String executionEngine() {
    return ENGINE;
  }

  @Override
  public RunPurpose purpose() {
    return RunPurpose.ofStamp(settings.stamp(Stamps.PURPOSE));
  }

  @Override
  public boolean suffered(Failure cause) {
    return failure == cause || causes.contains(cause);
  }

  @Override
  public Long launchMs() {
    return startedMs;
  }

  /** Each attempt of an application is a run of its own. */
  @Override
  public @Nullable Long restartMs() {
    return null;
  }

  @Override
  public @Nullable String stamp() {
    return settings.stamp(Stamps.RECOMMENDATION);
  }

  @Override
  public boolean canBeModelled() {
    return status == RunStatus.SUCCEEDED
        && hasConf
        && dag.succeeded().count() > 0
        && hasAllStages();
  }

  @Override
  public boolean isBatch() {
    return kind == ApplicationKind.BATCH;
  }

  @Override
  public boolean hasAllStages() {
    return dag.omitted().equals(Dag.Omitted.NOTHING)
        && !has(Trait.COMPACTED)
        && !has(Trait.EVENTS_MISSING);
  }

  @Override
  public Map<String, String> givenSettings() {
    return settings.withoutStamps();
  }

  @Override
  public boolean isSetLike(JobRun other) {
    return other instanceof SparkRun that
        && hasConf
        && that.hasConf
        && settings.isLike(that.settings);
  }
}
