package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.PYSPARK_MEMORY;

import io.jobfit.core.run.Failure;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The memory that an application's executors and driver need, by all its family's runs. Sizes are
 * in MB.
 */
final class MemoryNeeds {
  /** Spark's default. Less leaves no room for a buffer that no sample caught. */
  static final double LEAST_HEAP = 1024;

  private static final double LEAST_OVERHEAD = 384;
  private static final double MB = 1 << 20;

  /** With fewer samples than this, the heap's true peak may be twice the highest. */
  private static final int ENOUGH_SAMPLES = 30;

  private static final double MUCH_GARBAGE_COLLECTION = 0.1;
  private static final double START_UP_GC_MS = 2000;

  /** The heap that a task may keep for each further byte that it reads. */
  private static final double HEAP_PER_BYTE = 2;

  private final SparkRun baseline;
  private final SparkSubmission ran;
  private final double headroom;
  private final boolean ranOut;
  private final boolean collectsMuch;
  private final double heapMargin;
  private final List<Peaks> peaks = new ArrayList<>();

  /** One run's largest executor. A peak that was not measured is 0. */
  private record Peaks(int slots, double heap, double outsideHeap, double driverHeap) {}

  MemoryNeeds(SparkRun baseline, List<SparkRun> family, double headroom) {
    this.baseline = baseline;
    this.ran = baseline.submission();
    this.headroom = 1 + headroom;
    this.ranOut = family.stream().anyMatch(run -> run.suffered(Failure.MEMORY));
    TaskTotals all = baseline.dag().succeeded();
    this.collectsMuch =
        (double) all.gcMs()
            > Math.max(
                MUCH_GARBAGE_COLLECTION * (double) all.runMs(),
                START_UP_GC_MS * baseline.dag().executors().size());
    double samples = 0;
    for (SparkRun run : family) {
      double heap = run.dag().peakHeapBytes() / MB;
      if (run.hasConf() && heap > 0) {
        int slots = run.submission().slots();
        peaks.add(
            new Peaks(
                slots,
                heap,
                Math.max(0, megabytes(run.executorPeakRssBytes()) - heap),
                megabytes(run.driverPeakHeapBytes())));
        samples += run.taskSeconds() / slots / secondsBetweenSamples(run.settings());
      }
    }
    this.heapMargin = samples < ENOUGH_SAMPLES ? Math.max(2, this.headroom) : this.headroom;
  }

  private static double megabytes(@Nullable Long bytes) {
    return bytes == null ? 0 : bytes / MB;
  }

  private static double secondsBetweenSamples(SparkSettings settings) {
    return Math.max(
        1, settings.number("spark.executor.heartbeatInterval", Unit.SECONDS).orElse(10));
  }

  boolean ranOut() {
    return ranOut;
  }

  /** Why the heap stays as large as it is, if that is so. */
  Optional<String> whyKeepHeap() {
    if (ranOut) {
      return Optional.of("it has run out of memory");
    }
    if (baseline.dag().peakHeapBytes() == 0) {
      return Optional.of("its log does not show the heap's peak");
    }
    if (baseline.has(Trait.HEAP_FLAGS)) {
      return Optional.of("its JVM options size the heap too");
    }
    if (baseline.has(Trait.PYTHON_WORKERS)
        && baseline.executorPeakRssBytes() == null
        && ran.settings().get(PYSPARK_MEMORY) == 0) {
      return Optional.of(
          "its Python workers may use what the heap leaves, which only"
              + " spark.executor.processTreeMetrics.enabled would show");
    }
    return collectsMuch
        ? Optional.of("garbage collection takes a tenth of its tasks' time")
        : Optional.empty();
  }

  /** The highest that any executor was seen to use, with garbage. */
  double peakHeap() {
    return peaks.stream().mapToDouble(Peaks::heap).max().orElse(0);
  }

  double peakDriverHeap() {
    return peaks.stream().mapToDouble(Peaks::driverHeap).max().orElse(0);
  }

  /** The heap with which every task keeps what it had. */
  double heapAsBefore(SparkSubmission after) {
    return ran.heapMb() * Math.max(1, after.slots() / (double) ran.slots());
  }

  /** The least that is safe: what it had, or its peak with headroom if that is less. */
  double heap(DagJob job, DagJob.Variant changed) {
    SparkSubmission after = (SparkSubmission) changed.submission();
    if (whyKeepHeap().isPresent()) {
      return heapAsBefore(after);
    }
    double scale = Math.max(1, job.conditions().inputScale());
    double peak =
        peaks.stream()
            .mapToDouble(run -> run.heap() * Math.max(1, after.slots() / (double) run.slots()))
            .max()
            .orElseThrow();
    double moreCached =
        scale
            * cached()
            * Math.max(0, 1.0 / changed.forecast().peakExecutors() - 1.0 / ran.executors());
    double largerTasks = HEAP_PER_BYTE * after.slots() * addedTaskBytes(job, changed) / MB;
    return Math.min(
        heapAsBefore(after),
        Math.max(LEAST_HEAP, heapMargin * (scale * peak + moreCached) + largerTasks));
  }

  /** The most by which any stage's mean task reads more than it did. */
  static double addedTaskBytes(DagJob job, DagJob.Variant changed) {
    double most = 0;
    for (int i = 0; i < changed.forecast().stages().size(); i++) {
      most = Math.max(most, taskBytes(job, changed, i) - taskBytes(job, job.start(), i));
    }
    return most;
  }

  static double taskBytes(DagJob job, DagJob.Variant run, int stage) {
    StageForecast its = run.forecast().stages().get(stage);
    return job.conditions().inputScale()
        * (double) its.stage().succeeded().readBytes()
        / its.tasks();
  }

  /**
   * Python workers and native buffers live in it, one set for each task. Only process-tree metrics
   * show less to be safe.
   */
  double overhead(SparkSubmission after) {
    double asBefore =
        ran.settings().get(ran.isLocal() ? DRIVER_OVERHEAD : EXECUTOR_OVERHEAD)
            * Math.max(1, after.slots() / (double) ran.slots());
    if (ranOut || baseline.executorPeakRssBytes() == null || baseline.dag().peakHeapBytes() == 0) {
      return asBefore;
    }
    double peak =
        peaks.stream()
            .mapToDouble(
                run -> run.outsideHeap() * Math.max(1, after.slots() / (double) run.slots()))
            .max()
            .orElseThrow();
    // They may also have used what the heap left of the container.
    double freed = Math.max(0, heapAsBefore(after) - after.heapMb());
    return Math.min(
        asBefore + freed,
        Math.max(
            Math.min(asBefore, LEAST_OVERHEAD),
            heapMargin * peak - ran.settings().get(PYSPARK_MEMORY) - ran.settings().offHeapMb()));
  }

  /** It is sampled only while stages run, so it keeps twice its peak. */
  double driverHeap(DagJob job) {
    double had = ran.settings().get(DRIVER_MEMORY);
    return ranOut
            || baseline.has(Trait.HEAP_FLAGS)
            || baseline.driverPeakHeapBytes() == null
            || peakDriverHeap() == 0
        ? had
        : Math.min(
            had,
            Math.max(
                LEAST_HEAP,
                Math.max(2, headroom)
                    * Math.max(1, job.conditions().inputScale())
                    * peakDriverHeap()));
  }

  /** In all executors together. Where the log has no sizes, their storage memory counts as full. */
  private double cached() {
    Dag dag = baseline.dag();
    if (dag.caches().isEmpty()) {
      return 0;
    }
    if (dag.caches().stream()
        .allMatch(cache -> cache.memoryBytes() != null && cache.evictions() == 0)) {
      return dag.caches().stream().mapToDouble(cache -> megabytes(cache.memoryBytes())).sum();
    }
    double full = ran.forModel().executor().storageBytes() / MB;
    return dag.executors().stream()
        .filter(one -> one.busyMs() > 0)
        .mapToDouble(
            one -> one.peakStorageBytes() == null ? full : megabytes(one.peakStorageBytes()))
        .sum();
  }

  /** Whether the executors hold the cache, and each the broadcasts, as well as they did. */
  boolean holdsStorage(DagJob job, DagJob.Variant changed) {
    double each = changed.settings().executor().storageBytes() / MB;
    double eachBefore = ran.forModel().executor().storageBytes() / MB;
    double margin = headroom * job.conditions().inputScale();
    double broadcasts =
        baseline.dag().executors().stream()
            .map(Executor::peakStorageBytes)
            .mapToDouble(MemoryNeeds::megabytes)
            .max()
            .orElse(0);
    return each * changed.forecast().peakExecutors()
            >= Math.min(eachBefore * job.start().forecast().peakExecutors(), margin * cached()) - 1
        && (!baseline.has(Trait.BROADCAST)
            || each >= Math.min(eachBefore, margin * broadcasts) - 1);
  }
}
