package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;

import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import java.util.ArrayList;
import java.util.List;

/**
 * The usual settings, from Cloudera's "How-to: Tune Your Apache Spark Jobs" and Spark's tuning
 * guide: up to five cores each, executors that fill the cluster, three partitions for each core,
 * and default splits.
 */
record SparkRulesOfThumb(
    SparkRun baseline, ExecutorChoices executors, ImpliedChanges implied, SettingWriter writer) {

  List<Overrides> of(DagJob job) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    NodePool pool = job.conditions().pool();
    List<Overrides> steps = new ArrayList<>();
    int slots = now.executors() * now.slots();
    if (executors.whyKeepExecutors().isEmpty() && !now.isDynamic()) {
      int cores =
          Math.max(
              1,
              Math.min(
                  ExecutorChoices.MOST_CORES, Math.min(pool.containerCores(), pool.nodeCores())));
      Overrides shape =
          writer.set(
              writer.set(Overrides.NONE, now, EXECUTOR_CORES, cores),
              now,
              EXECUTOR_MEMORY,
              Math.ceil(now.heapMb() * Math.max(1, cores / (double) now.cores())));
      int count = Math.max(1, pool.fitting(now.with(implied.withOverhead(shape, now))));
      steps.add(writer.shaped(Overrides.NONE, now, Math.max(1, pool.fitting(now)), now.cores()));
      steps.add(writer.shaped(shape, now, count, cores));
      slots = count * cores;
    }
    if (baseline.dag().stages().stream()
        .anyMatch(stage -> stage.partitioning() == Stage.Partitioning.SHUFFLE_SETTING)) {
      steps.add(writer.set(Overrides.NONE, now, SHUFFLE_PARTITIONS, 3.0 * slots));
    }
    if (now.scansFileSource()) {
      steps.add(
          writer.set(Overrides.NONE, now, FILE_SPLIT_SIZE, PartitionChoices.USUAL_SPLIT_BYTES));
    }
    return steps;
  }
}
