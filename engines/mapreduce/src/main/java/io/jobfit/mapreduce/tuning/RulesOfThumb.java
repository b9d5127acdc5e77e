package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Prediction;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * The rule-based optimizer that PStorM compares itself with: published rules of thumb, applied to
 * the longest stage with no prediction of their effect. Unlike an administrator, it keeps to the
 * safety limits.
 *
 * <p>The rules on maps, spills and reducers are from Apache Hadoop's MapReduce Tutorial. That on
 * compression is the often quoted one from Cloudera's "7 Tips for Improving MapReduce Performance".
 */
final class RulesOfThumb {
  private static final double MB = 1 << 20;

  private final TuningUnit unit;
  private final Set<Permission> allowed;
  private final Observation observed;
  private final Map<Setting, String> reasons = new EnumMap<>(Setting.class);
  private Changes changes = Changes.NONE;

  private RulesOfThumb(TuningUnit unit, Set<Permission> allowed) {
    this.unit = unit;
    this.allowed = allowed;
    this.observed = unit.longestStage().job().observation();
  }

  /** The changes, each with the rule behind it as its reason. */
  static Proposal<Changes> apply(MapReduceJob job, Set<Permission> allowed) {
    RulesOfThumb rules = new RulesOfThumb(job.unit(), allowed);
    rules.mapsTakeAMinute();
    if (rules.observed.run().reduces() > 0) {
      rules.mapsSpillOnce();
      rules.mapOutputIsCompressed();
      rules.reducersFillOneWave();
    }
    return job.proposal(rules.changes, rules.reasons);
  }

  private void mapsTakeAMinute() {
    Splits splits = unit.longestStage().job().splits();
    double most =
        Math.min(
            60 / observed.maps().mean(Attempt::seconds),
            observed.mapCount() / (double) now().maps().atOnce());
    for (int times = Integer.highestOneBit((int) most);
        splits.adjustable() && times > 1;
        times /= 2) {
      if (attempt(
          splits.sized(splits.splitBytes() * times),
          "Rule: a map should take a minute, while there are enough to fill the cluster.")) {
        return;
      }
    }
  }

  private void mapsSpillOnce() {
    double records = observed.maps().max(Counter.MAP_OUTPUT_RECORDS);
    double bytes = observed.maps().max(Counter.MAP_OUTPUT_BYTES);
    if (now().map().spills() <= 1) {
      return;
    }
    if (observed.run().generation() == Generation.HADOOP_1) {
      double share =
          Math.rint(100 * MapTask.METADATA_BYTES / (MapTask.METADATA_BYTES + bytes / records))
              / 100;
      attempt(
          Changes.NONE.with(Setting.RECORD_PERCENT, Math.max(0.01, share)),
          "Rule: metadata and data should fill the sort buffer together.");
    }
    Settings settings = unit.settings(unit.longestStage(), changes);
    double scale =
        unit.longestStage().job().splits().cut(settings, unit.inputScale()).largestScale();
    double needed =
        (bytes + MapTask.METADATA_BYTES * records)
            * scale
            / settings.get(Setting.SPILL_PERCENT)
            / MB;
    for (double mb = Math.min(2047, Math.ceil(needed * 1.05));
        mb > settings.get(Setting.SORT_MB);
        mb = Math.floor(mb / 2)) {
      if (attempt(
          Changes.NONE.with(Setting.SORT_MB, mb),
          "Rule: a map should spill once, or as seldom as memory allows.")) {
        return;
      }
    }
  }

  private void mapOutputIsCompressed() {
    if (now().map().finalBytes() >= MB && !observed.settings().on(Setting.COMPRESS_MAP_OUTPUT)) {
      attempt(
          Changes.NONE.with(Setting.COMPRESS_MAP_OUTPUT, 1),
          "Rule: map output of 1 MB or more should be compressed.");
    }
  }

  private void reducersFillOneWave() {
    double count = Math.max(1, Math.floor(0.95 * now().reduces().atOnce()));
    boolean settable =
        unit.longestStage().job().reducers().cause() != ReducerPlan.Cause.FIXED
            && observed.run().submitter() != Submitter.PIG;
    if (settable && count != now().reduces().count()) {
      attempt(
          Changes.NONE.with(Setting.REDUCES, count),
          "Rule: reducers should fill 95% of the reduce capacity.");
    }
  }

  /**
   * Adopts the changes if they are safe as they are, or with the least memory that makes them so.
   */
  private boolean attempt(Changes more, String reason) {
    Changes candidate = changes.with(more);
    for (TaskType side : TaskType.values()) {
      if (!unit.permits(candidate, allowed)) {
        Changes soFar = candidate;
        candidate =
            MemoryDimension.of(unit, side)
                .map(dimension -> dimension.applyOption().apply(1, soFar))
                .orElse(soFar);
      }
    }
    Changes adopted = candidate;
    if (!unit.permits(adopted, allowed)
        || unit.stages().stream()
            .anyMatch(
                stage ->
                    stage
                        .limits()
                        .couldFillDisk(unit.predict(stage, adopted), unit.inputScale()))) {
      return false;
    }
    changes = adopted;
    more.settings().forEach(setting -> reasons.put(setting, reason));
    return true;
  }

  private Prediction now() {
    return unit.predict(unit.longestStage(), changes);
  }
}
