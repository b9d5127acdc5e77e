package io.jobfit.spark.advice;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.dag.engine.DagAdviceTracker;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Advice reaches a Spark application as pasted text, or through {@code jobfit-spark-submit}. */
public final class SparkAdviceTracker extends DagAdviceTracker<SparkRun> {
  private static final int MOST_SUBMISSIONS = 20;

  /** A command leads to a family once so many of its runs in a row have been of it. */
  private static final int RUNS_IN_A_ROW = 3;

  /** Whether the wrapper changed it. */
  static boolean isWrapped(SparkRun run) {
    return run.settings().stamp(Stamps.REPLACED) != null;
  }

  @Override
  public boolean changedByTuner(SparkRun run) {
    return isWrapped(run);
  }

  /**
   * The wrapper cannot see all that an application reads, so it has no precondition, and changes
   * nothing, after a run whose input was out of range.
   */
  @Override
  public TunerEntry tunerEntry(Recommendation advice, List<SparkRun> runs) {
    List<SparkRun> newest = Baselines.newestFirst(runs);
    Map<String, TunerEntry.Precondition> preconditions = new HashMap<>();
    for (Recommendation.StageEffect stage :
        advice.changes().isEmpty() ? List.<Recommendation.StageEffect>of() : advice.stages()) {
      newest.stream()
          .filter(
              run ->
                  run.jobId().equals(stage.jobId())
                      || (run.canBeBaseline()
                          && isWrapped(run)
                          && advice.version().equals(run.stamp())))
          .findFirst()
          .filter(run -> !advice.isFailureFix() || OutOfMemoryFix.isSafeUnattended(run))
          .filter(
              run ->
                  inputBytes(run)
                      .filter(
                          bytes -> bytes < stage.minInputBytes() || bytes > stage.maxInputBytes())
                      .isEmpty())
          .ifPresent(run -> preconditions.put(stage.family(), precondition(advice, stage, run)));
    }
    return new TunerEntry(
        advice.cluster(),
        advice.unitKey(),
        advice.changes().isEmpty() ? TunerEntry.Action.LEAVE : TunerEntry.Action.CHANGE,
        advice.version(),
        Overrides.of(outsideTheCode(advice)).byKey(),
        preconditions,
        submissions(newest));
  }

  private static Map<String, TunerEntry.RecentRuns> submissions(List<SparkRun> newestFirst) {
    return newestFirst.stream()
        .collect(
            Collectors.groupingBy(SparkRun::submissionKey, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .limit(MOST_SUBMISSIONS)
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                one ->
                    new TunerEntry.RecentRuns(
                        one.getValue().size() < RUNS_IN_A_ROW
                            ? 0
                            : one.getValue().get(RUNS_IN_A_ROW - 1).startMs(),
                        one.getValue().get(0).startMs())));
  }

  /** From the advice's own baseline, or from a later run that succeeded with it. */
  private TunerEntry.Precondition precondition(
      Recommendation advice, Recommendation.StageEffect stage, SparkRun run) {
    SparkSettings had = run.settings();
    Map<String, String> expected = new TreeMap<>();
    for (SparkSetting setting : SparkSetting.values()) {
      SparkSettings.Source source = had.source(setting);
      for (String key : source.beatsCommandLine() ? List.<String>of() : setting.keys()) {
        expected.put(
            key,
            (source == SparkSettings.Source.UNKNOWN ? TunerEntry.Precondition.IF_SET : "")
                + had.values().getOrDefault(key, ""));
      }
    }
    expected.put(
        "spark.submit.deployMode",
        TunerEntry.Precondition.IF_SET + (run.has(Trait.CLUSTER_MODE) ? "cluster" : "client"));
    if (!advice.isFailureFix() && !run.has(Trait.HEAP_FLAGS)) {
      SparkKeys.JVM_OPTIONS.forEach(key -> expected.put(key, ""));
    }
    // A value to be changed must be in the submission. If it is not, the code sets it.
    for (Recommendation.Change change : outsideTheCode(advice)) {
      List<String> keys = SparkSetting.withKey(change.setting()).orElseThrow().keys();
      String key =
          keys.stream()
              .filter(had.values()::containsKey)
              .reduce((first, last) -> last)
              .orElse(change.setting());
      keys.forEach(
          spelling -> expected.put(spelling, spelling.equals(key) ? change.current() : ""));
    }
    String stamp = Objects.requireNonNullElse(had.stamp(Stamps.INPUT_BYTES), "");
    double listed = stamp.matches("\\d{1,18}") ? Long.parseLong(stamp) : 0;
    double read = inputBytes(run).orElse(0.0);
    boolean comparable = listed > 0 && read > 0 && !advice.isFailureFix();
    return new TunerEntry.Precondition(
        advice.isFailureFix() ? "" : Objects.requireNonNullElse(had.stamp(Stamps.CODE), ""),
        comparable ? (long) (stage.minInputBytes() * listed / read) : 0,
        comparable ? (long) Math.ceil(stage.maxInputBytes() * listed / read) : Long.MAX_VALUE,
        expected);
  }
}
