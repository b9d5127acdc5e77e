package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.ADVISORY_PARTITION_SIZE;
import static io.jobfit.spark.settings.SparkSetting.DEFAULT_PARALLELISM;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.NodePool;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.SearchValues;
import io.jobfit.dag.model.Allocation;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values that are tried for one application, and those that must change with them. */
record SparkSearchSpace(
    SparkRun baseline, Policy policy, MemoryNeeds memory, PartitionRisks partitions) {
  /** More tasks in one JVM get in each other's way at HDFS and in the collector. */
  private static final int MOST_CORES = 5;

  /** Further from what has run, no prediction is worth acting on. */
  private static final int MOST_GROWTH = 4;

  private static final int MOST_PARTITIONS = 20_000;
  private static final int HEAP_STEP_MB = 64;
  private static final double MB = 1 << 20;
  private static final double USUAL_SPLIT_BYTES = 128 * MB;

  /** Of the least heap that is safe. The first, 0, keeps the present one. */
  private static final List<Double> HEAP_MULTIPLES = List.of(0.0, 1.0, 1.5, 2.0, 3.0);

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
    SparkSubmission now = (SparkSubmission) job.start().submission();
    List<SearchDimension<Overrides>> all = new ArrayList<>();
    if (whyKeepExecutors().isEmpty() && job.fit() == DagJob.Fit.AS_SET) {
      all.addAll(now.isDynamic() ? bounds(job) : executors(job));
    }
    if (!baseline.has(Trait.SETTINGS_VARY)) {
      all.addAll(partitionSettings(now));
    }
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
        set(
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
            (count, soFar) -> shaped(soFar, now, count, now.cores()),
            SearchDimension.Role.PLAIN),
        SearchValues.dimension(
            cores(now, job.conditions().pool()),
            now.cores(),
            (cores, soFar) ->
                shaped(
                    soFar,
                    now,
                    (int) Math.ceil(now.with(soFar).executors() * now.cores() / (double) cores),
                    cores),
            SearchDimension.Role.PLAIN));
  }

  private static List<Integer> cores(SparkSubmission now, NodePool pool) {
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

  /** In the keys that its master reads. */
  private Overrides shaped(Overrides soFar, SparkSubmission now, int executors, int cores) {
    SparkSetting count = now.master().takesTotalCores() ? TOTAL_CORES : EXECUTORS;
    Overrides values =
        set(
            soFar.without(count.key()::equals),
            now,
            EXECUTOR_CORES,
            cores == now.cores() ? now.settings().get(EXECUTOR_CORES) : cores);
    return now.isDynamic() || now.with(values).executors() == executors
        ? values
        : values.with(
            count.key(), Integer.toString(count == TOTAL_CORES ? executors * cores : executors));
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
                    set(soFar, now, MAX_EXECUTORS, max),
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
        values = set(values, now, setting, most);
      }
    }
    return values;
  }

  private List<SearchDimension<Overrides>> partitionSettings(SparkSubmission now) {
    Set<Stage.Partitioning> kinds =
        baseline.dag().stages().stream().map(Stage::partitioning).collect(Collectors.toSet());
    boolean merges = kinds.contains(Stage.Partitioning.ADAPTIVE);
    List<SearchDimension<Overrides>> all = new ArrayList<>();
    if (merges || kinds.contains(Stage.Partitioning.SHUFFLE_SETTING)) {
      int count = (int) now.settings().get(SHUFFLE_PARTITIONS);
      // AQE merges what is too small, so it is only ever given more.
      all.add(
          SearchValues.dimension(
              SearchValues.counts(merges ? count : 2, count, Math.max(count, MOST_PARTITIONS)),
              count,
              (other, soFar) -> set(soFar, now, SHUFFLE_PARTITIONS, other),
              SearchDimension.Role.PLAIN));
    }
    if (merges) {
      all.add(sizes(now, ADVISORY_PARTITION_SIZE, 64 * MB));
    }
    if (now.scansFileSource()) {
      all.add(sizes(now, FILE_SPLIT_SIZE, USUAL_SPLIT_BYTES));
    }
    return all;
  }

  /** A size that is too small goes at least to Spark's default. */
  private SearchDimension<Overrides> sizes(
      SparkSubmission now, SparkSetting setting, double byDefault) {
    double present = now.settings().get(setting);
    List<Double> sizes =
        DoubleStream.concat(
                DoubleStream.of(present),
                DoubleStream.of(0.125, 0.25, 0.5, 1, 2)
                    .map(share -> share * byDefault)
                    .filter(size -> size < present || size >= byDefault))
            .distinct()
            .sorted()
            .boxed()
            .toList();
    return SearchValues.dimension(
        sizes,
        present,
        (size, soFar) -> set(soFar, now, setting, size),
        SearchDimension.Role.PLAIN);
  }

  /** The heap fills what YARN grants, so that no saving is lost to its rounding. */
  private Overrides withHeap(DagJob job, Overrides soFar, double multiple) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    DagJob.Variant others = job.exactly(withParallelism(soFar, now));
    double least = memory.heap(job, others);
    if (multiple * least == now.heapMb()) {
      return soFar;
    }
    double step = multiple * least > 4096 ? 1024 : 256;
    double heap = Math.ceil(multiple * least / step) * step;
    SparkSubmission sized = now.with(withOverhead(set(soFar, now, EXECUTOR_MEMORY, heap), now));
    double filled =
        heap
            + Math.floorDiv(sized.grantedMb() - sized.containerMb(), 2 * HEAP_STEP_MB)
                * 2.0
                * HEAP_STEP_MB;
    Overrides values = set(soFar, now, EXECUTOR_MEMORY, filled);
    return now.with(withOverhead(values, now)).grantedMb() > sized.grantedMb()
        ? set(soFar, now, EXECUTOR_MEMORY, heap)
        : values;
  }

  Overrides complete(DagJob job, Overrides chosen) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    Overrides values =
        job.fit() == DagJob.Fit.AS_SET || whyKeepExecutors().isPresent()
            ? chosen
            : fitted(job, chosen);
    return withParallelism(withTotalCores(withOverhead(values, now), now), now);
  }

  /** Unless it is told otherwise, a standalone master starts as many executors as fit. */
  private Overrides withTotalCores(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    boolean resized = after.heapMb() != now.heapMb() || after.cores() != now.cores();
    boolean holds =
        chosen.has(key(TOTAL_CORES))
            || now.settings().get(TOTAL_CORES) <= now.executors() * now.cores();
    return resized && !holds && now.master().takesTotalCores() && !now.isDynamic()
        ? chosen.with(key(TOTAL_CORES), Integer.toString(after.executors() * after.cores()))
        : chosen;
  }

  /** A default overhead would fall with its heap, and stay as it is under more tasks. */
  private Overrides withOverhead(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    Overrides values = chosen;
    boolean resized = after.slots() > now.slots() || after.heapMb() < now.heapMb();
    if (resized
        && !chosen.has(key(EXECUTOR_OVERHEAD))
        && after.settings().get(EXECUTOR_OVERHEAD) < memory.overhead(after)) {
      values =
          values.with(
              key(EXECUTOR_OVERHEAD),
              baseline.settings().format(EXECUTOR_OVERHEAD, Math.ceil(memory.overhead(after))));
    }
    if (after.settings().get(DRIVER_OVERHEAD) < now.settings().get(DRIVER_OVERHEAD)
        && !chosen.has(key(DRIVER_OVERHEAD))) {
      values =
          values.with(
              key(DRIVER_OVERHEAD),
              baseline.settings().format(DRIVER_OVERHEAD, now.settings().get(DRIVER_OVERHEAD)));
    }
    return values;
  }

  /** Holds the partitions where other cores could change the result. */
  private Overrides withParallelism(Overrides chosen, SparkSubmission now) {
    SparkSubmission after = now.with(chosen);
    return !chosen.equals(Overrides.NONE)
            && partitions.canHold(after)
            && partitions.of(after).stream().anyMatch(risk -> !policy.allows(risk, baseline))
        ? chosen.with(key(DEFAULT_PARALLELISM), Integer.toString(partitions.parallelismBefore()))
        : chosen;
  }

  /**
   * The shape that gives most slots on these nodes, with each task's memory kept, and as many
   * executors as are wanted and fit.
   */
  private Overrides fitted(DagJob job, Overrides chosen) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    NodePool pool = job.conditions().pool();
    if (Stream.of(EXECUTORS, TOTAL_CORES, MAX_EXECUTORS)
        .anyMatch(setting -> chosen.has(setting.key()) || policy.locks(setting, baseline))) {
      return chosen;
    }
    SparkSubmission asked = now.with(chosen);
    Overrides best = chosen;
    boolean reshapes =
        !chosen.has(key(EXECUTOR_CORES))
            && !policy.locks(EXECUTOR_CORES, baseline)
            && !baseline.has(Trait.CORES_TIED);
    boolean resizes = !policy.locks(EXECUTOR_MEMORY, baseline) && !baseline.has(Trait.HEAP_FLAGS);
    for (int cores : reshapes ? cores(now, pool) : List.<Integer>of()) {
      boolean wider = cores > now.cores();
      // Fewer cores keep the whole heap, which a task may need, wherever that fits.
      boolean scales =
          resizes
              && (wider
                  || pool.fitting(asked.with(set(Overrides.NONE, now, EXECUTOR_CORES, cores)))
                      == 0);
      Overrides shape = set(chosen, now, EXECUTOR_CORES, cores);
      shape =
          withOverhead(
              scales
                  ? set(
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
                .exactly(shaped(best, now, Math.max(1, pool.fitting(shaped)), shaped.cores()))
                .forecast()
                .stages()
                .stream()
                .mapToInt(StageForecast::tasks)
                .max()
                .orElse(1);
    int count =
        (int) Math.max(1, Math.min(pool.fitting(shaped), Math.ceil(wantedSlots / shaped.slots())));
    if (!now.isDynamic()) {
      return shaped(best, now, count, shaped.cores());
    }
    boolean raises = count > now.settings().get(MAX_EXECUTORS);
    return raises ? set(best, now, MAX_EXECUTORS, count) : best;
  }

  private static long slots(NodePool pool, SparkSubmission shape) {
    return (long) pool.fitting(shape) * shape.slots();
  }

  /**
   * From Cloudera's "How-to: Tune Your Apache Spark Jobs" and Spark's tuning guide: up to five
   * cores each, executors that fill the cluster, three partitions for each core, and default
   * splits.
   */
  List<Overrides> rulesOfThumb(DagJob job) {
    SparkSubmission now = (SparkSubmission) job.start().submission();
    NodePool pool = job.conditions().pool();
    List<Overrides> steps = new ArrayList<>();
    int slots = now.executors() * now.slots();
    if (whyKeepExecutors().isEmpty() && !now.isDynamic()) {
      int cores =
          Math.max(1, Math.min(MOST_CORES, Math.min(pool.containerCores(), pool.nodeCores())));
      Overrides shape =
          set(
              set(Overrides.NONE, now, EXECUTOR_CORES, cores),
              now,
              EXECUTOR_MEMORY,
              Math.ceil(now.heapMb() * Math.max(1, cores / (double) now.cores())));
      int count = Math.max(1, pool.fitting(now.with(withOverhead(shape, now))));
      steps.add(shaped(Overrides.NONE, now, Math.max(1, pool.fitting(now)), now.cores()));
      steps.add(shaped(shape, now, count, cores));
      slots = count * cores;
    }
    if (baseline.dag().stages().stream()
        .anyMatch(stage -> stage.partitioning() == Stage.Partitioning.SHUFFLE_SETTING)) {
      steps.add(set(Overrides.NONE, now, SHUFFLE_PARTITIONS, 3.0 * slots));
    }
    if (now.scansFileSource()) {
      steps.add(set(Overrides.NONE, now, FILE_SPLIT_SIZE, USUAL_SPLIT_BYTES));
    }
    return steps;
  }

  private String key(SparkSetting setting) {
    return baseline.settings().keyFor(setting);
  }

  /** A value that is in effect already is no change. */
  private Overrides set(Overrides soFar, SparkSubmission now, SparkSetting setting, double value) {
    return value == now.settings().get(setting)
        ? soFar.without(key(setting)::equals)
        : soFar.with(key(setting), baseline.settings().format(setting, value));
  }
}
