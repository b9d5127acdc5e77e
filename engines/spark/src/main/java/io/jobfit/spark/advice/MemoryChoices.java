package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;

import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.SearchValues;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The heaps and overheads that are tried. */
record MemoryChoices(
    SparkRun baseline, MemoryNeeds memory, ImpliedChanges implied, SettingWriter writer) {
  private static final int HEAP_STEP_MB = 64;

  /** Of the least heap that is safe. The first, 0, keeps the present one. */
  private static final List<Double> HEAP_MULTIPLES = List.of(0.0, 1.0, 1.5, 2.0, 3.0);

  List<SearchDimension<Overrides>> dimensions(DagJob job) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    List<SearchDimension<Overrides>> all = new ArrayList<>();
    if (!now.isLocal()
        && !baseline.has(Trait.DATABRICKS)
        && !baseline.has(Trait.RESOURCE_PROFILES)) {
      all.add(
          SearchValues.dimension(
              HEAP_MULTIPLES,
              0.0,
              (multiple, soFar) -> withHeap(job, soFar, multiple),
              SearchDimension.Role.MEMORY));
      // A standalone master reserves no overhead, so less of it frees nothing.
      if (now.master() != Master.STANDALONE) {
        all.add(
            either(
                soFar -> lowered(soFar, now, EXECUTOR_OVERHEAD, memory.overhead(now.with(soFar)))));
      }
    }
    if (now.clusterMode()) {
      all.add(
          either(
              soFar ->
                  lowered(
                      soFar, now, DRIVER_MEMORY, Math.ceil(memory.driverHeap(job) / 512) * 512)));
    }
    return all;
  }

  private static SearchDimension<Overrides> either(UnaryOperator<Overrides> change) {
    return SearchValues.dimension(
        List.of(false, true),
        false,
        (yes, soFar) -> change.apply(soFar),
        SearchDimension.Role.MEMORY);
  }

  /** Only where YARN then grants less. */
  private Overrides lowered(Overrides soFar, SparkSubmission now, SparkSetting setting, double mb) {
    Overrides less =
        writer.set(
            soFar,
            now,
            setting,
            Math.min(now.settings().get(setting), Math.ceil(mb / HEAP_STEP_MB) * HEAP_STEP_MB));
    SparkSubmission before = now.with(soFar);
    SparkSubmission after = now.with(less);
    return after.grantedMb() + after.granted(after.masterMb())
            < before.grantedMb() + before.granted(before.masterMb())
        ? less
        : soFar;
  }

  /** The heap fills what YARN grants, so that no saving is lost to its rounding. */
  private Overrides withHeap(DagJob job, Overrides soFar, double multiple) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    DagJob.Variant others = job.exactly(implied.withParallelism(soFar, now));
    double least = memory.heap(job, others);
    if (multiple * least == now.heapMb()) {
      return soFar;
    }
    double step = multiple * least > 4096 ? 1024 : 256;
    double heap = Math.ceil(multiple * least / step) * step;
    SparkSubmission sized =
        now.with(implied.withOverhead(writer.set(soFar, now, EXECUTOR_MEMORY, heap), now));
    double filled =
        heap
            + Math.floorDiv(sized.grantedMb() - sized.containerMb(), 2 * HEAP_STEP_MB)
                * 2.0
                * HEAP_STEP_MB;
    Overrides values = writer.set(soFar, now, EXECUTOR_MEMORY, filled);
    return now.with(implied.withOverhead(values, now)).grantedMb() > sized.grantedMb()
        ? writer.set(soFar, now, EXECUTOR_MEMORY, heap)
        : values;
  }
}
