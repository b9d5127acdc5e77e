package io.jobfit.spark.run;

import io.jobfit.contract.SparkKeys;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.JobRun;
import io.jobfit.dag.engine.SubmittedRun;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.RunHeader;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a Spark application. Its id is the application's, with {@code _ATTEMPT} where the
 * log has one, and it starts with its Spark context.
 *
 * @param submissionKey what {@code SparkKeys.submission} gives for its command line
 * @param statusInferred whether the status was told from its jobs, for want of an exit code
 * @param driverPeakHeapBytes with garbage; null if not measured
 * @param executorPeakRssBytes the most that an executor's processes held; null without process-tree
 *     metrics
 */
public record SparkRun(
    RunHeader header,
    String submissionKey,
    ApplicationKind kind,
    Master master,
    boolean statusInferred,
    SparkSettings settings,
    Set<Trait> traits,
    @Nullable Long driverPeakHeapBytes,
    @Nullable Long executorPeakRssBytes,
    Dag dag)
    implements SubmittedRun {
  public static final String ENGINE = "spark";

  public SparkRun {

    traits = Collections.unmodifiableSet(new TreeSet<>(traits));
  }

  public SparkRun withCluster(String other) {
    return new SparkRun(
        header.withCluster(other),
        submissionKey,
        kind,
        master,
        statusInferred,
        settings,
        traits,
        driverPeakHeapBytes,
        executorPeakRssBytes,
        dag);
  }

  @Override
  public @Nullable String stamp(String key) {
    return settings.stamp(key);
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

  /** Each attempt of an application is a run of its own. */
  @Override
  public @Nullable Long restartMs() {
    return null;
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
        && hasConf()
        && that.hasConf()
        && settings.isLike(that.settings);
  }
}
