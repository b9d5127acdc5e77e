package io.jobfit.mapreduce.tuning;

import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.observed.ReducerPlan.Cause;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.safety.RiskyChange;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The settings worth trying for a tuning unit, in round values that a person would write. */
final class SearchSpace {
  private static final double MB = 1 << 20;
  private static final int MOST_REDUCERS = 5000;

  private final TuningUnit unit;
  private final List<SearchDimension<Changes>> dimensions = new ArrayList<>();

  private final boolean mayForce;

  private SearchSpace(TuningUnit unit, boolean mayForce) {
    this.unit = unit;
    this.mayForce = mayForce;
  }

  /** With or without the reducer counts that a {@code SET} would force on Hive. */
  static List<SearchDimension<Changes>> of(
      TuningUnit unit, Set<Permission> allowed, boolean mayForce) {
    SearchSpace dimensions = new SearchSpace(unit, mayForce);
    dimensions.addSplits();
    if (unit.stages().stream().anyMatch(stage -> stage.run().reduces() > 0)) {
      dimensions.addMapSide(allowed);
      dimensions.addReducers();
      dimensions.addReduceSide();
    }
    dimensions.addToggle(
        Setting.COMPRESS_OUTPUT, allowed.contains(RiskyChange.OUTPUT_COMPRESSION_CHANGE));
    for (TaskType side : TaskType.values()) {
      MemoryDimension.of(unit, side).ifPresent(dimensions.dimensions::add);
    }
    return List.copyOf(dimensions.dimensions);
  }

  private void addSplits() {
    unit.stages().stream()
        .map(stage -> stage.job().splits())
        .filter(Splits::adjustable)
        .findFirst()
        .ifPresent(
            splits -> {
              // Beyond 1 GB a lost map costs too much, and below 8 MB none is worth starting.
              double least = Math.min(8 * MB, splits.splitBytes());
              DoubleStream sizes =
                  roundValues(MB, 1024 * MB)
                      .filter(size -> size >= least && (size <= 64 * MB || isPowerOfTwo(size)))
                      .filter(size -> changesMaps(splits.sized(size)));
              add(splits.splitBytes(), sizes, splits::sized);
            });
  }

  private boolean changesMaps(Changes changes) {
    return unit.stages().stream()
        .anyMatch(stage -> maps(stage, changes) != maps(stage, Changes.NONE));
  }

  private int maps(StageModel stage, Changes changes) {
    return stage.job().splits().cut(unit.settings(stage, changes), unit.inputScale()).maps();
  }

  private void addMapSide(Set<Permission> allowed) {
    add(Setting.SORT_MB, roundValues(16, 1536));
    add(Setting.SPILL_PERCENT, 0.8, 0.9);
    add(Setting.SORT_FACTOR, 10, 25, 50, 100);
    add(Setting.COMPRESS_MAP_OUTPUT, 0, 1);
    if (generation() == Generation.HADOOP_1) {
      add(Setting.RECORD_PERCENT, 0.01, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6);
    }
    if (settings().on(Setting.COMBINER)) {
      add(Setting.MIN_SPILLS_FOR_COMBINE, 2, 3, 10000);
      addToggle(Setting.COMBINER, allowed.contains(RiskyChange.COMBINER_REMOVAL));
    }
  }

  /**
   * Hive's count can be forced or freed by a {@code SET}; Pig's {@code PARALLEL} is in the script.
   */
  private void addReducers() {
    Submitter submitter = unit.longestStage().run().submitter();
    List<ReducerPlan> plans = unit.stages().stream().map(stage -> stage.job().reducers()).toList();
    ReducerPlan forced =
        plans.stream().filter(plan -> plan.cause() == Cause.FORCED).findFirst().orElse(null);
    if (forced != null && submitter != Submitter.PIG) {
      int nodes = unit.cluster().nodes();
      double most =
          Math.min(
              MOST_REDUCERS,
              Math.max(2.0 * forced.observed(), 4.0 * nodes * unit.cluster().cores()));
      DoubleStream counts =
          DoubleStream.concat(
                  DoubleStream.concat(
                      IntStream.rangeClosed(1, 10).asDoubleStream(), roundValues(8, most)),
                  roundValues(1, most / nodes).map(perNode -> Math.ceil(perNode) * nodes))
              .filter(count -> mayForce && count <= most);
      add(
          forced.observed(),
          submitter == Submitter.HIVE ? DoubleStream.concat(DoubleStream.of(-1), counts) : counts,
          count -> Changes.NONE.with(Setting.REDUCES, count));
    }
    if (submitter == Submitter.HIVE || submitter == Submitter.PIG) {
      add(
          submitter == Submitter.HIVE
              ? Setting.HIVE_BYTES_PER_REDUCER
              : Setting.PIG_BYTES_PER_REDUCER,
          roundValues(16, 16384).map(size -> size * 1e6));
    }
  }

  private void addReduceSide() {
    add(Setting.SLOWSTART, 0.5, 0.8, 0.95, 1);
    add(Setting.SHUFFLE_BUFFER_PERCENT, 0.5, 0.7);
    add(Setting.SHUFFLE_MERGE_PERCENT, 0.66, 0.8);
    add(Setting.REDUCE_BUFFER_PERCENT, 0, 0.3, 0.6, 0.8);
    add(Setting.PARALLEL_COPIES, 5, 10, 20);
    if (generation() == Generation.HADOOP_1) {
      add(Setting.INMEM_MERGE_THRESHOLD, 0, 1000);
    }
  }

  /** Keeps its place when it is not allowed, so that a point means the same under any policy. */
  private void addToggle(Setting setting, boolean allowed) {
    double other = settings().on(setting) ? 0 : 1;
    int options = allowed && !unit.isScript() ? 2 : 1;
    dimensions.add(
        new SearchDimension<>(
            options,
            0,
            (option, soFar) -> option == 0 ? soFar : soFar.with(setting, other),
            SearchDimension.Role.PLAIN));
  }

  private void add(Setting setting, double... values) {
    add(setting, Arrays.stream(values));
  }

  private void add(Setting setting, DoubleStream values) {
    add(settings().get(setting), values, value -> Changes.NONE.with(setting, value));
  }

  private void add(double current, DoubleStream values, DoubleFunction<Changes> changesFor) {
    List<Changes> options = new ArrayList<>();
    int keep = 0;
    for (double value :
        DoubleStream.concat(values, DoubleStream.of(current)).sorted().distinct().toArray()) {
      Changes changes = value == current ? Changes.NONE : changesFor.apply(value);
      keep = value == current ? options.size() : keep;
      if (changes.settings().stream().noneMatch(unit::locks)) {
        options.add(changes);
      }
    }
    if (options.size() > 1) {
      boolean buffer = options.stream().anyMatch(option -> option.has(Setting.SORT_MB));
      dimensions.add(
          new SearchDimension<>(
              options.size(),
              keep,
              (option, soFar) -> soFar.with(options.get(option)),
              buffer ? SearchDimension.Role.BUFFER : SearchDimension.Role.PLAIN));
    }
  }

  /** From a power of two upward, in steps of a half and a third: 16, 24, 32, 48, 64 and so on. */
  private static DoubleStream roundValues(double from, double to) {
    return DoubleStream.iterate(
        from, value -> value <= to, value -> isPowerOfTwo(value) ? value * 3 / 2 : value * 4 / 3);
  }

  private static boolean isPowerOfTwo(double value) {
    return value == Math.scalb(1.0, Math.getExponent(value));
  }

  private Settings settings() {
    return unit.longestStage().job().settings();
  }

  private Generation generation() {
    return unit.longestStage().run().generation();
  }
}
