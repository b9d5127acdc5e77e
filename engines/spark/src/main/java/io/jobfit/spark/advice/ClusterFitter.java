package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.policy.Policy;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import java.util.List;
import java.util.stream.Stream;

/** Fits an application's executors to other nodes. */
record ClusterFitter(
    SparkRun baseline, Policy policy, ImpliedChanges implied, SettingWriter writer) {
  /**
   * The shape that gives most slots on these nodes, with each task's memory kept, and as many
   * executors as are wanted and fit.
   */
  Overrides fitted(DagJob job, Overrides chosen) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    NodePool pool = job.conditions().pool();
    if (Stream.of(EXECUTORS, TOTAL_CORES, MAX_EXECUTORS)
        .anyMatch(setting -> chosen.has(setting.key()) || policy.locks(setting, baseline))) {
      return chosen;
    }
    SparkSubmission asked = now.with(chosen);
    Overrides best = chosen;
    boolean reshapes =
        !chosen.has(writer.key(EXECUTOR_CORES))
            && !policy.locks(EXECUTOR_CORES, baseline)
            && !baseline.has(Trait.CORES_TIED);
    boolean resizes = !policy.locks(EXECUTOR_MEMORY, baseline) && !baseline.has(Trait.HEAP_FLAGS);
    for (int cores : reshapes ? ExecutorChoices.cores(now, pool) : List.<Integer>of()) {
      boolean wider = cores > now.cores();
      // Fewer cores keep the whole heap, which a task may need, wherever that fits.
      boolean scales =
          resizes
              && (wider
                  || pool.fitting(
                          asked.with(writer.set(Overrides.NONE, now, EXECUTOR_CORES, cores)))
                      == 0);
      Overrides shape = writer.set(chosen, now, EXECUTOR_CORES, cores);
      shape =
          implied.withOverhead(
              scales
                  ? writer.set(
                      shape,
                      now,
                      EXECUTOR_MEMORY,
                      Math.max(
                          MemoryNeeds.LEAST_HEAP, Math.ceil(asked.heapMb() * cores / now.cores())))
                  : shape,
              now);
      boolean allowed =
          cores != now.cores()
              && (!wider || (resizes && !(now.slots() == 1 && baseline.has(Trait.HIDDEN_CODE))));
      if (allowed && slots(pool, now.with(shape)) > slots(pool, now.with(best))) {
        best = shape;
      }
    }
    SparkSubmission shaped = now.with(best);
    double wantedSlots =
        job.fit() == DagJob.Fit.SHARE_CLUSTER
            ? (double) now.executors() * now.slots()
            : job
                .exactly(
                    writer.shaped(best, now, Math.max(1, pool.fitting(shaped)), shaped.cores()))
                .forecast()
                .stages()
                .stream()
                .mapToInt(StageForecast::tasks)
                .max()
                .orElse(1);
    int count =
        (int) Math.max(1, Math.min(pool.fitting(shaped), Math.ceil(wantedSlots / shaped.slots())));
    if (!now.isDynamic()) {
      return writer.shaped(best, now, count, shaped.cores());
    }
    boolean raises = count > now.settings().get(MAX_EXECUTORS);
    return raises ? writer.set(best, now, MAX_EXECUTORS, count) : best;
  }

  private static long slots(NodePool pool, SparkSubmission shape) {
    return (long) pool.fitting(shape) * shape.slots();
  }
}
