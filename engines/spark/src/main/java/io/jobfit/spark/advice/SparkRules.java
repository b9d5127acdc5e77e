package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.PYSPARK_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.Submission;
import io.jobfit.dag.engine.TuningRules;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The limits on advice for one application. These are hard constraints, not penalties. */
public final class SparkRules implements TuningRules {
  /** A task may grow to what Spark gives one by default, and twice that for a file's split. */
  private static final double LARGEST_SHUFFLE_TASK_BYTES = 128 << 20;

  private static final double LARGEST_SPLIT_BYTES = 256 << 20;

  /** What any executor is taken to have room for on its disks. */
  private static final double SCRATCH_BYTES = 20.0 * (1 << 30);

  private final SparkRun baseline;
  private final SparkSubmission ran;
  private final Policy policy;
  private final MemoryNeeds memory;
  private final PartitionRisks partitions;
  private final boolean failedUnexplained;
  private final boolean filledDisk;
  private final double scratchBytes;
  private final SparkSearchSpace space;

  public SparkRules(SparkRun baseline, List<SparkRun> family, Policy policy) {
    this.baseline = baseline;
    this.ran = baseline.submission();
    this.policy = policy;
    this.memory = new MemoryNeeds(baseline, family, policy.memoryHeadroom());
    this.partitions = new PartitionRisks(baseline, family);
    this.failedUnexplained =
        family.stream()
            .anyMatch(
                run ->
                    run.failure().mayHideLackOfMemory()
                        || run.causes().stream().anyMatch(Failure::mayHideLackOfMemory));
    this.filledDisk = family.stream().anyMatch(run -> run.suffered(Failure.DISK));
    TaskTotals all = baseline.dag().succeeded();
    this.scratchBytes = (double) (all.shuffleWriteBytes() + all.diskSpillBytes());
    this.space = new SparkSearchSpace(baseline, policy, memory, partitions);
  }

  @Override
  public List<SearchDimension<Overrides>> searchSpace(DagJob job) {
    return space.dimensions(job);
  }

  @Override
  public Overrides complete(DagJob job, Overrides chosen) {
    return space.complete(job, chosen);
  }

  @Override
  public List<Overrides> rulesOfThumb(DagJob job) {
    return space.rulesOfThumb(job);
  }

  @Override
  public boolean locks(String key) {
    return SparkSetting.withKey(key).filter(setting -> policy.locks(setting, baseline)).isPresent();
  }

  @Override
  public Optional<String> objection(DagJob job, Submission submission) {
    SparkSubmission after = (SparkSubmission) submission;
    NodePool pool = job.conditions().pool();
    if (after.executors() < 1 || after.cores() < after.settings().get(TASK_CPUS)) {
      return Optional.of("No task would get a slot.");
    }
    if (after.isDynamic()
        && Stream.of(MIN_EXECUTORS, INITIAL_EXECUTORS, EXECUTORS)
            .anyMatch(
                setting ->
                    after.settings().isSet(setting)
                        && after.settings().get(setting) > after.settings().get(MAX_EXECUTORS))) {
      return Optional.of("It would start with more executors than its maximum.");
    }
    if (job.conditions().limits() && pool.fitting(after) < 1) {
      return Optional.of(
          "No executor of %d MB and %s fits beside its driver."
              .formatted(after.containerMb(), Quantity.count(after.cores(), "core")));
    }
    if (job.conditions().limits()
        && baseline.has(Trait.BARRIER)
        && pool.fitting(after) * after.slots() < ran.executors() * ran.slots()) {
      return Optional.of("Its barrier stage would not get all its slots at once.");
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> breach(DagJob job, DagJob.Variant changed) {
    return beyondTheCluster(job, changed)
        .or(() -> tooLittleMemory(job, changed))
        .or(() -> tooLargeTasks(job, changed));
  }

  private Optional<String> beyondTheCluster(DagJob job, DagJob.Variant changed) {
    Submission before = job.start().submission();
    Submission after = changed.submission();
    NodePool pool = job.conditions().pool();
    if (after.containerMb() > Math.max(before.containerMb(), pool.containerMb())
        || after.cores() > Math.max(before.cores(), pool.containerCores())) {
      return Optional.of("The cluster is not known to grant so large a container.");
    }
    double count = changed.forecast().peakExecutors();
    double countBefore = job.start().forecast().peakExecutors();
    boolean grows =
        count * after.cores() > countBefore * before.cores()
            || count * after.containerMb() > countBefore * before.containerMb()
            || after.cores() > before.cores();
    if (grows && count > pool.fitting(after)) {
      return Optional.of("The cluster is not known to have capacity for these executors.");
    }
    boolean crowded =
        count < countBefore
            && (filledDisk || job.conditions().inputScale() * scratchBytes / count > SCRATCH_BYTES);
    return crowded ? Optional.of("Fewer executors could fill their disks.") : Optional.empty();
  }

  private Optional<String> tooLittleMemory(DagJob job, DagJob.Variant changed) {
    SparkSubmission before = (SparkSubmission) job.start().submission();
    SparkSubmission after = (SparkSubmission) changed.submission();
    boolean wider = after.slots() > before.slots();
    if (wider && ran.slots() == 1 && baseline.has(Trait.HIDDEN_CODE)) {
      return Optional.of("Its code has never run on several threads of one executor.");
    }
    if (after.cores() != before.cores() && baseline.has(Trait.CORES_TIED)) {
      return Optional.of("Its GPUs, or its pods' CPUs, are set for its present cores.");
    }
    if (wider
        && job.fit() == DagJob.Fit.AS_SET
        && Stream.of(EXECUTOR_MEMORY, EXECUTOR_OVERHEAD)
            .anyMatch(
                setting ->
                    lowers(after, before, setting)
                        && baseline.settings().source(setting) == SparkSettings.Source.UNKNOWN)) {
      return Optional.of("Its code may set its memory, which would then not grow with its cores.");
    }
    boolean lessHeap = wider || after.heapMb() < before.heapMb();
    if (lessHeap && after.heapMb() < memory.heap(job, changed)) {
      return Optional.of("An executor's heap could be too small.");
    }
    if ((lessHeap || lowers(before, after, EXECUTOR_OVERHEAD))
        && after.settings().get(EXECUTOR_OVERHEAD) < memory.overhead(after)) {
      return Optional.of("An executor's overhead could be too small.");
    }
    if (wider && after.settings().python() && after.settings().get(PYSPARK_MEMORY) > 0) {
      return Optional.of("Its Python workers would each get less memory.");
    }
    if ((lowers(before, after, DRIVER_MEMORY)
            && after.settings().get(DRIVER_MEMORY) < memory.driverHeap(job))
        || lowers(before, after, DRIVER_OVERHEAD)) {
      return Optional.of("The driver's memory could be too small.");
    }
    if (!memory.holdsStorage(job, changed)) {
      return Optional.of("The executors might no longer hold its cache or its broadcasts.");
    }
    return changed.forecast().spillBytes() > job.start().forecast().spillBytes() * 1.01
        ? Optional.of("Its tasks would spill more.")
        : Optional.empty();
  }

  private static boolean lowers(
      SparkSubmission before, SparkSubmission after, SparkSetting setting) {
    return after.settings().get(setting) < before.settings().get(setting);
  }

  private Optional<String> tooLargeTasks(DagJob job, DagJob.Variant changed) {
    for (int i = 0; i < changed.forecast().stages().size(); i++) {
      boolean scans =
          changed.forecast().stages().get(i).stage().partitioning()
              == Stage.Partitioning.FILE_SPLITS;
      double usual = memory.ranOut() ? 0 : scans ? LARGEST_SPLIT_BYTES : LARGEST_SHUFFLE_TASK_BYTES;
      if (MemoryNeeds.taskBytes(job, changed, i)
          > Math.max(usual, MemoryNeeds.taskBytes(job, job.start(), i))) {
        return Optional.of("Its tasks could get too much data for their memory.");
      }
    }
    return Optional.empty();
  }

  @Override
  public Set<SparkRisk> needs(DagJob job, DagJob.Variant changed) {
    SparkSubmission after = (SparkSubmission) changed.submission();
    Set<SparkRisk> needs = partitions.of(after);
    if (failedUnexplained
        && (after.heapMb() < memory.heapAsBefore(after)
            || lowers(ran, after, EXECUTOR_OVERHEAD)
            || lowers(ran, after, DRIVER_MEMORY))) {
      needs.add(SparkRisk.LESS_MEMORY_AFTER_FAILURE);
    }
    return needs;
  }

  @Override
  public String reason(DagJob job, DagJob.Variant changed, String key) {
    return new SparkReasons(job, changed, memory).of(SparkSetting.withKey(key).orElseThrow());
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    space
        .whyKeepExecutors()
        .ifPresent(why -> notes.add("Its executors are left alone, since " + why + "."));
    if (ran.heapMb() > MemoryNeeds.LEAST_HEAP && !ran.isLocal()) {
      memory
          .whyKeepHeap()
          .ifPresent(why -> notes.add("Its heap is not lowered, since " + why + "."));
    }
    return notes;
  }
}
