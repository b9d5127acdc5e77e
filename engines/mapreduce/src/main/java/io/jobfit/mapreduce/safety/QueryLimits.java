package io.jobfit.mapreduce.safety;

import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.whatif.Forecaster;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** When other tasks could fail a Hive query, or change its rows. */
final class QueryLimits {
  private static final List<Setting> REDUCERS =
      List.of(Setting.REDUCES, Setting.HIVE_BYTES_PER_REDUCER);
  private static final List<Setting> SPLITS =
      List.of(Setting.SPLIT_MIN_BYTES, Setting.SPLIT_MAX_BYTES);

  /** The settings that need a permission to change. */
  private final Map<RiskyChange, List<Setting>> guarded = new EnumMap<>(RiskyChange.class);

  private final Settings before;

  QueryLimits(Forecaster job, List<Run> family) {
    Run run = job.run();
    this.before = job.settings();
    List<Setting> reducers =
        job.reducers().cause() == ReducerPlan.Cause.FIXED ? List.of() : REDUCERS;
    List<Setting> both = Stream.concat(reducers.stream(), SPLITS.stream()).toList();
    if (run.has(Lineage.Trait.SAMPLES)) {
      guarded.put(RiskyChange.SAMPLED_TASK_CHANGE, both);
    }
    if (run.submitter() == Submitter.HIVE
        && family.stream().anyMatch(QueryLimits::mayPassPartitionLimit)) {
      boolean mapsWrite =
          run.reduces() == 0 || run.counters().map().getOrDefault("CREATED_FILES", 0L) > 0;
      guarded.put(RiskyChange.DYNAMIC_PARTITION_CHANGE, mapsWrite ? both : reducers);
    }
  }

  /**
   * A task writes a file for each partition that it gets, so a stage that writes few files in all
   * is safe. From Hive 3 on, an insert is dynamic without saying so.
   */
  private static boolean mayPassPartitionLimit(Run run) {
    if (run.status() != RunStatus.SUCCEEDED) {
      return false;
    }
    Map<String, Long> counters = run.counters().total();
    Long files = counters.get("CREATED_FILES");
    double limit = Observation.confOf(run).number(100, "hive.exec.max.dynamic.partitions.pernode");
    boolean writes = ReducerPlan.writesTable(run);
    boolean dynamic =
        counters.getOrDefault("CREATED_DYNAMIC_PARTITIONS", 0L) > 0
            || (run.has(Lineage.Trait.DYNAMIC_PARTITIONS) && ReducerPlan.mayBeLast(run))
            || (writes
                && files != null
                && files > (run.reduces() > 0 ? run.reduces() : run.maps()));
    return dynamic && (files == null || files * SafetyLimits.INPUT_RANGE > limit);
  }

  /** Adds the permissions that these settings would take. */
  void addNeeds(Settings settings, Set<RiskyChange> needs) {
    guarded.forEach(
        (permission, keys) -> {
          if (keys.stream().anyMatch(key -> settings.get(key) != before.get(key))) {
            needs.add(permission);
          }
        });
  }
}
