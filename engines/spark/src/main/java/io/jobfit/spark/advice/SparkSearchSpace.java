package io.jobfit.spark.advice;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The values that are tried for one application, and those that must change with them. */
final class SparkSearchSpace {
  private final ExecutorChoices executors;
  private final PartitionChoices partitions;
  private final MemoryChoices memory;
  private final ImpliedChanges implied;
  private final ClusterFitter fitter;
  private final SparkRulesOfThumb usual;

  SparkSearchSpace(SparkRun baseline, Policy policy, MemoryNeeds needs, PartitionRisks risks) {
    SettingWriter writer = new SettingWriter(baseline);
    this.implied = new ImpliedChanges(baseline, policy, needs, risks, writer);
    this.executors = new ExecutorChoices(baseline, writer);
    this.partitions = new PartitionChoices(baseline, writer);
    this.memory = new MemoryChoices(baseline, needs, implied, writer);
    this.fitter = new ClusterFitter(baseline, policy, implied, writer);
    this.usual = new SparkRulesOfThumb(baseline, executors, implied, writer);
  }

  Optional<String> whyKeepExecutors() {
    return executors.whyKeepExecutors();
  }

  List<SearchDimension<Overrides>> dimensions(DagJob job) {
    return Stream.of(
            executors.dimensions(job),
            partitions.dimensions((SparkSubmission) job.start().submission()),
            memory.dimensions(job))
        .flatMap(List::stream)
        .toList();
  }

  Overrides complete(DagJob job, Overrides chosen) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    Overrides values =
        job.fit() == DagJob.Fit.AS_SET || whyKeepExecutors().isPresent()
            ? chosen
            : fitter.fitted(job, chosen);
    return implied.withParallelism(
        implied.withTotalCores(implied.withOverhead(values, now), now), now);
  }

  List<Overrides> rulesOfThumb(DagJob job) {
    return usual.of(job);
  }
}
