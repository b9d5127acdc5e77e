package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;

import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.SearchValues;
import io.jobfit.dag.model.Allocation;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The numbers of executors and of their cores that are tried. */
record ExecutorChoices(SparkRun baseline, SettingWriter writer) {
  /** More tasks in one JVM get in each other's way at HDFS and in the collector. */
  static final int MOST_CORES = 5;

  /** Further from what has run, no prediction is worth acting on. */
  private static final int MOST_GROWTH = 4;

  /** Why their number and cores cannot be advised, if that is so. */
  Optional<String> whyKeepExecutors() {
    if (baseline.master() == Master.LOCAL) {
      return Optional.of("it runs in local mode");
    }
    if (baseline.has(Trait.DATABRICKS)) {
      return Optional.of("Databricks sizes them by their nodes");
    }
    if (baseline.has(Trait.RESOURCE_PROFILES)) {
      return Optional.of("they have resource profiles");
    }
    if (baseline.has(Trait.BARRIER)) {
      return Optional.of("a barrier stage needs all its slots at once");
    }
    if (baseline.master() == Master.UNKNOWN) {
      return Optional.of("its master is of no known kind");
    }
    return baseline.master().takesTotalCores() && !baseline.settings().isSet(EXECUTOR_CORES)
        ? Optional.of("each takes all the cores of its worker")
        : Optional.empty();
  }

  List<SearchDimension<Overrides>> dimensions(DagJob job) {
    if (whyKeepExecutors().isPresent() || job.fit() != DagJob.Fit.AS_SET) {
      return List.of();
    }
    return ((SparkSubmission) job.start().submission()).isDynamic() ? bounds(job) : executors(job);
  }

  private List<SearchDimension<Overrides>> executors(DagJob job) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    int most =
        Math.min(
            MOST_GROWTH * now.executors(),
            Math.max(now.executors(), job.conditions().pool().fitting(now)));
    return List.of(
        SearchValues.dimension(
            SearchValues.counts(1, now.executors(), most),
            now.executors(),
            (count, soFar) -> writer.shaped(soFar, now, count, now.cores()),
            SearchDimension.Role.PLAIN),
        SearchValues.dimension(
            cores(now, job.conditions().pool()),
            now.cores(),
            (cores, soFar) ->
                writer.shaped(
                    soFar,
                    now,
                    (int) Math.ceil(now.with(soFar).executors() * now.cores() / (double) cores),
                    cores),
            SearchDimension.Role.PLAIN));
  }

  static List<Integer> cores(SparkSubmission now, NodePool pool) {
    int each = (int) now.settings().get(TASK_CPUS);
    return IntStream.concat(
            IntStream.of(now.cores()),
            IntStream.rangeClosed(1, Math.min(MOST_CORES, pool.containerCores()))
                .filter(cores -> cores % each == 0))
        .distinct()
        .sorted()
        .boxed()
        .toList();
  }

  /** Dynamic allocation is never turned on or off. */
  private List<SearchDimension<Overrides>> bounds(DagJob job) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    Allocation bounds = job.start().settings().allocation();
    int peak = job.start().forecast().peakExecutors();
    int most =
        bounds.max() > peak
            ? peak
            : Math.min(MOST_GROWTH * peak, Math.max(peak, job.conditions().pool().fitting(now)));
    return List.of(
        SearchValues.dimension(
            SearchValues.counts(1, bounds.max(), most),
            bounds.max(),
            (max, soFar) ->
                capped(
                    writer.set(soFar, now, MAX_EXECUTORS, max),
                    now,
                    max,
                    MIN_EXECUTORS,
                    INITIAL_EXECUTORS,
                    EXECUTORS),
            SearchDimension.Role.PLAIN),
        SearchValues.dimension(
            SearchValues.counts(Math.min(1, bounds.min()), bounds.min(), bounds.min()),
            bounds.min(),
            (min, soFar) -> capped(soFar, now, min, MIN_EXECUTORS),
            SearchDimension.Role.PLAIN),
        SearchValues.dimension(
            SearchValues.counts(Math.min(1, bounds.initial()), bounds.initial(), bounds.initial()),
            bounds.initial(),
            (initial, soFar) ->
                capped(soFar, now, initial, MIN_EXECUTORS, INITIAL_EXECUTORS, EXECUTORS),
            SearchDimension.Role.PLAIN));
  }

  private Overrides capped(
      Overrides soFar, SparkSubmission now, int most, SparkSetting... settings) {
    Overrides values = soFar;
    for (SparkSetting setting : settings) {
      if (now.settings().isSet(setting) && now.with(soFar).settings().get(setting) > most) {
        values = writer.set(values, now, setting, most);
      }
    }
    return values;
  }
}
