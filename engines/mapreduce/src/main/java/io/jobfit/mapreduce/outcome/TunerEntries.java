package io.jobfit.mapreduce.outcome;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerEntry.Action;
import io.jobfit.contract.TunerEntry.Precondition;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Puts advice into the terms that the tuner can check and apply at submission. */
final class TunerEntries {
  private static final Set<Setting> REDUCERS =
      EnumSet.of(Setting.REDUCES, Setting.HIVE_BYTES_PER_REDUCER, Setting.PIG_BYTES_PER_REDUCER);

  /** These were sized for the advised number of reducers. */
  private static final Set<Setting> FOLLOW_REDUCERS =
      EnumSet.of(
          Setting.REDUCE_MEMORY_MB,
          Setting.REDUCE_HEAP_MB,
          Setting.SHUFFLE_BUFFER_PERCENT,
          Setting.SHUFFLE_MERGE_PERCENT,
          Setting.REDUCE_BUFFER_PERCENT);

  /** If one of these has moved, the advice's memory may no longer do. */
  private static final Set<Setting> GUARDED =
      EnumSet.of(
          Setting.SORT_MB,
          Setting.MAP_MEMORY_MB,
          Setting.MAP_HEAP_MB,
          Setting.REDUCE_MEMORY_MB,
          Setting.REDUCE_HEAP_MB,
          Setting.REDUCES,
          Setting.SHUFFLE_BUFFER_PERCENT,
          Setting.REDUCE_BUFFER_PERCENT,
          Setting.SPLIT_MIN_BYTES,
          Setting.SPLIT_MAX_BYTES);

  /**
   * What history counts as a map's input has its split and Hive's plan too, which no listing shows.
   */
  private static final double PLAN_BYTES = 1 << 20;

  /** The advice was judged safe under these, which it never changes. */
  private static final List<String> LIMITING_KEYS =
      List.of(
          "mapreduce.input.fileinputformat.split.minsize.per.node",
          "mapreduce.input.fileinputformat.split.minsize.per.rack",
          "mapreduce.job.ubertask.enable");

  private TunerEntries() {}

  static TunerEntry toProfile(Recommendation advice) {
    return new TunerEntry(
        advice.cluster(), advice.unitKey(), Action.PROFILE, advice.version(), Map.of(), Map.of());
  }

  static TunerEntry of(Recommendation advice, List<Run> runs) {
    if (advice.changes().isEmpty()) {
      return new TunerEntry(
          advice.cluster(), advice.unitKey(), Action.LEAVE, advice.version(), Map.of(), Map.of());
    }
    boolean planned = !advice.unitKey().equals(advice.family());
    List<Setting> settable = settable(advice);
    Map<String, String> changes = new TreeMap<>();
    for (Recommendation.Change change : advice.changes()) {
      if (settable.contains(Setting.setBy(change.setting()).get(0))) {
        changes.put(
            change.setting(),
            HeapFlags.isOptions(change.setting())
                ? HeapFlags.max(change.recommended())
                : change.recommended());
      }
    }
    Map<String, Precondition> preconditions = new TreeMap<>();
    for (Recommendation.StageEffect stage : advice.stages()) {
      runs.stream()
          .filter(
              run ->
                  run.family().equals(stage.family())
                      && run.conf() != null
                      && Observation.possible(run))
          .filter(
              run ->
                  run.jobId().equals(stage.jobId())
                      || (AdviceStamps.byTheTuner(run) && AdviceStamps.with(advice.version(), run)))
          .max(Run.OLDEST_FIRST)
          .ifPresent(
              run ->
                  preconditions.put(
                      stage.family(), precondition(stage, run, changes.keySet(), planned)));
    }
    return new TunerEntry(
        advice.cluster(),
        advice.unitKey(),
        Action.CHANGE,
        advice.version(),
        changes,
        preconditions);
  }

  /**
   * All that the advice changes, but for a planned stage's reducers and what was sized for them.
   */
  static List<Setting> settable(Recommendation advice) {
    List<Setting> all = Changes.of(advice.changes()).settings();
    boolean movesReducers =
        !advice.unitKey().equals(advice.family()) && all.stream().anyMatch(REDUCERS::contains);
    return all.stream()
        .filter(
            setting ->
                !movesReducers
                    || !(REDUCERS.contains(setting) || FOLLOW_REDUCERS.contains(setting)))
        .toList();
  }

  /** From the advice's own baseline, or from a later run that succeeded with it. */
  private static Precondition precondition(
      Recommendation.StageEffect stage, Run run, Set<String> changed, boolean planned) {
    JobConf conf = Observation.confOf(run);
    Set<String> keys = new TreeSet<>(changed);
    GUARDED.stream()
        .filter(setting -> !planned || setting != Setting.REDUCES)
        .forEach(setting -> keys.add(setting.key(run.generation())));
    Map<String, String> settings = new TreeMap<>();
    for (String key : keys) {
      String text = conf.textOrEmpty(Setting.setBy(key).get(0).keys().toArray(String[]::new));
      settings.put(key, HeapFlags.isOptions(key) ? HeapFlags.of(text) : text);
    }
    if (conf.showsLaunch()) {
      for (TaskType side : TaskType.values()) {
        side.container().keys().forEach(key -> settings.put(key, conf.textOrEmpty(key)));
        // The tuner reads any options that are not set as the shared ones.
        settings.put(
            side.adminOptionsKey(),
            HeapFlags.of(conf.textOrEmpty(side.adminOptionsKey(), TaskJvmOptions.SHARED_KEY)));
      }
      LIMITING_KEYS.forEach(key -> settings.put(key, conf.textOrEmpty(key)));
    }
    settings.putAll(AdviceStamps.replaced(run));
    String wholeJobsReducers = conf.text(Stamps.SAMPLE_REDUCES);
    if (wholeJobsReducers != null) {
      settings.put(Setting.REDUCES.key(run.generation()), wholeJobsReducers);
    }
    // Columnar files are larger than what a job reads of them, and the tuner sees only the files.
    double read = Observation.of(run).orElseThrow().inputBytes();
    double listed = conf.number(-1, Stamps.INPUT_BYTES);
    double ratio = listed >= 0 && read > 0 ? listed / read : 1;
    return new Precondition(
        conf.textOrEmpty(Stamps.CODE),
        (long)
            Math.max(0, stage.minInputBytes() * ratio - (listed < 0 ? PLAN_BYTES * run.maps() : 0)),
        (long)
            Math.ceil(
                read > 0
                    ? stage.maxInputBytes() * ratio
                    : SafetyLimits.INPUT_RANGE * Math.max(0, listed)),
        settings);
  }
}
