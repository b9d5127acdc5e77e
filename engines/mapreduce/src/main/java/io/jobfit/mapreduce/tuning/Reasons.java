package io.jobfit.mapreduce.tuning;

import static io.jobfit.core.text.Quantity.bytes;
import static io.jobfit.core.text.Quantity.count;
import static io.jobfit.core.text.Quantity.percent;
import static io.jobfit.core.text.Quantity.seconds;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.TimeBreakdown;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts changes into the job's own keys, and says why each is made, with the job's own figures. */
public final class Reasons {
  private static final double MB = 1 << 20;
  private static final Set<Setting> REDUCER_COUNT =
      Set.of(Setting.REDUCES, Setting.HIVE_BYTES_PER_REDUCER, Setting.PIG_BYTES_PER_REDUCER);

  private final TuningUnit unit;
  private final Changes changes;

  /** The stage that a reason speaks of, before and after all the changes. */
  private record BeforeAndAfter(
      Observation observed, Settings was, Settings will, Prediction before, Prediction after) {}

  private Reasons(TuningUnit unit, Changes changes) {
    this.unit = unit;
    this.changes = changes;
  }

  /** Each with its given reason, if it has one. */
  public static List<Change> explain(TuningUnit unit, Changes changes, Map<Setting, String> given) {
    Reasons reasons = new Reasons(unit, changes);
    // Memory comes last, since it follows from the rest.
    return changes.settings().stream()
        .sorted(Comparator.comparing(Reasons::isMemory))
        .map(setting -> reasons.change(setting, given.get(setting)))
        .toList();
  }

  private Change change(Setting setting, @Nullable String given) {
    StageModel stage = stageFor(setting);
    Settings was = unit.settings(stage, Changes.NONE);
    Settings will = was.with(changes);

    JobConf conf = stage.job().observation().conf();
    Generation generation = stage.run().generation();
    String key = setting.key(generation);
    if (setting == TaskType.MAP.container() || setting == TaskType.REDUCE.container()) {
      key = Changes.keyFor(conf, setting, generation);
    }
    String current = Changes.text(setting, was.get(setting));
    String recommended = Changes.text(setting, will.get(setting));
    if (setting == Setting.MAP_HEAP_MB || setting == Setting.REDUCE_HEAP_MB) {
      JvmOptions options = TaskJvmOptions.of(conf, setting);
      if (generation == Generation.HADOOP_1 && conf.entry(key) == null) {
        // Hadoop 0.20 knows no other.
        key = TaskJvmOptions.SHARED_KEY;
      }
      current = options.text();
      recommended = options.withMaxHeapMb(Math.round(will.get(setting))).text();
    } else if (setting == Setting.COMBINER) {
      key = Changes.keyFor(conf, setting, generation);
      current = conf.textOrEmpty(key);
      recommended = "";
    } else if (was.get(setting) == 0 && Changes.keyIn(conf, setting, generation) == null) {
      current = "";
    }

    String how =
        stage.limits().isSetInCode(setting)
            ? " The driver sets this in code, so change it there or use the tuner."
            : "";
    return new Change(key, current, recommended, (given != null ? given : reason(setting)) + how);
  }

  private static boolean isMemory(Setting setting) {
    return Arrays.stream(TaskType.values())
        .anyMatch(side -> setting == side.container() || setting == side.heap());
  }

  /** The longest stage that the setting bears on. */
  private StageModel stageFor(Setting setting) {
    List<StageModel> shuffling =
        unit.stages().stream().filter(stage -> stage.run().reduces() > 0).toList();
    return switch (setting) {
      case SPLIT_MIN_BYTES, SPLIT_MAX_BYTES, PIG_SPLIT_BYTES ->
          unit.stages().stream()
              .filter(stage -> stage.job().splits().adjustable())
              .findFirst()
              .orElse(unit.longestStage());
      case MAP_MEMORY_MB, MAP_HEAP_MB, COMPRESS_OUTPUT -> unit.longestStage();
      default -> shuffling.isEmpty() ? unit.longestStage() : shuffling.get(0);
    };
  }

  /** The stage that a reason cites: for a reducer count, the longest whose count changes. */
  private StageModel citedStage(Setting setting) {
    return unit.stages().stream()
        .filter(stage -> REDUCER_COUNT.contains(setting))
        .filter(
            stage ->
                unit.predict(stage, changes).reduces().count()
                    != unit.predict(stage, Changes.NONE).reduces().count())
        .findFirst()
        .orElseGet(() -> stageFor(setting));
  }

  private String reason(Setting setting) {
    StageModel stage = citedStage(setting);
    Settings was = unit.settings(stage, Changes.NONE);
    BeforeAndAfter it =
        new BeforeAndAfter(
            stage.job().observation(),
            was,
            was.with(changes),
            unit.predict(stage, Changes.NONE),
            unit.predict(stage, changes));
    boolean named = unit.stages().size() > 1 && !isMemory(setting);
    return (named ? stage.run().lineage().stage() + ": " : "") + reason(setting, it);
  }

  private String reason(Setting setting, BeforeAndAfter it) {
    double from = it.was.get(setting);
    double to = it.will.get(setting);
    boolean up = to > from;
    return switch (setting) {
      case SORT_MB -> up ? spills(it, "a sort buffer of " + bytes(to * MB)) : smallerBuffer(it);
      case RECORD_PERCENT -> spills(it, percent(to) + " of the sort buffer for metadata");
      case SPILL_PERCENT -> spills(it, "a spill threshold of " + percent(to));
      case SORT_FACTOR ->
          "Tasks write %s to local disks. Merging %d files at a time, they would write %s."
              .formatted(
                  bytes(it.before.localBytesWritten()),
                  (int) to,
                  bytes(it.after.localBytesWritten()));
      case COMBINER -> "The combiner costs more time than it saves. " + shuffle(it);
      case MIN_SPILLS_FOR_COMBINE -> tradeOff("Combining again in the merge", !up) + shuffle(it);
      case COMPRESS_MAP_OUTPUT -> tradeOff("Compressing map output", up) + shuffle(it);
      case COMPRESS_OUTPUT -> tradeOff("Compressing the job's output", up).strip();
      case REDUCES, HIVE_BYTES_PER_REDUCER, PIG_BYTES_PER_REDUCER ->
          (to < 0 ? "Hive would choose each stage's reducer count by its input. " : "")
              + reducers(it);
      case SLOWSTART ->
          up
              ? "Reducers may start when %s of the maps are done, and use memory while they wait for the rest. They would start at %s."
                  .formatted(percent(from), percent(to))
              : "Reducers wait until %s of the maps are done. Starting at %s, they would fetch while the last maps still run."
                  .formatted(percent(from), percent(to));
      case SHUFFLE_BUFFER_PERCENT ->
          "Each reducer fetches %s, into at most %s of its heap. At %s, %s."
              .formatted(
                  bytes(it.before.reduce().shuffleBytes()),
                  percent(from),
                  percent(to),
                  up
                      ? "more of it would stay in memory"
                      : "its peak would stay safely inside the heap");
      case SHUFFLE_MERGE_PERCENT, INMEM_MERGE_THRESHOLD ->
          reducerDisk(it, "With this threshold for merging to disk");
      case REDUCE_BUFFER_PERCENT -> reducerDisk(it, "With this much of its input kept in memory");
      case PARALLEL_COPIES ->
          "Each reducer fetches %s with up to %d copiers, and would use up to %d."
              .formatted(count(it.before.maps().count(), "map output"), (int) from, (int) to);
      case MAP_MEMORY_MB -> container(TaskType.MAP, it);
      case REDUCE_MEMORY_MB -> container(TaskType.REDUCE, it);
      case MAP_HEAP_MB -> heap(TaskType.MAP, it);
      case REDUCE_HEAP_MB -> heap(TaskType.REDUCE, it);
      case SPLIT_MIN_BYTES, SPLIT_MAX_BYTES, PIG_SPLIT_BYTES -> splits(it);
      case PROFILE, INPUT_FILES, WISHED_MAPS, MAP_OUTPUT_CODEC, SHUFFLE_LIMIT_PERCENT, HEAP_RATIO ->
          throw new IllegalArgumentException("The search never changes " + setting);
    };
  }

  private static String tradeOff(String what, boolean pays) {
    return "%s costs %s time than it saves in I/O. ".formatted(what, pays ? "less" : "more");
  }

  private static String spills(BeforeAndAfter it, String change) {
    if (it.before.map().spills() <= 1) {
      return "Maps spill once now. With the other changes and %s, they would spill %s."
          .formatted(change, times(it.after.map().spills()));
    }
    double emitted = Math.max(1, it.observed.maps().mean(Counter.MAP_OUTPUT_RECORDS));
    return String.format(
        Locale.ROOT,
        "Each map spills about %s and writes its records %.1f times over. With %s it would spill"
            + " %s.",
        times(it.before.map().spills()),
        it.observed.maps().mean(Counter.SPILLED_RECORDS) / emitted,
        change,
        times(it.after.map().spills()));
  }

  private static String smallerBuffer(BeforeAndAfter it) {
    return "The largest map emits %s into a sort buffer of %s. With %s, maps would spill %s and use less memory."
        .formatted(
            bytes(it.observed.maps().max(Counter.MAP_OUTPUT_BYTES)),
            bytes(it.was.get(Setting.SORT_MB) * MB),
            bytes(it.will.get(Setting.SORT_MB) * MB),
            times(it.after.map().spills()));
  }

  private static String shuffle(BeforeAndAfter it) {
    return "The shuffle would go from %s to about %s."
        .formatted(bytes(it.before.shuffleBytes()), bytes(it.after.shuffleBytes()));
  }

  private static String reducerDisk(BeforeAndAfter it, String change) {
    double after = it.after.reduce().localBytesWritten();
    return "Each reducer writes %s to local disk and reads it back. %s, it would write %s."
        .formatted(
            bytes(it.before.reduce().localBytesWritten()),
            change,
            after == 0 ? "nothing" : bytes(after));
  }

  private static String reducers(BeforeAndAfter it) {
    int before = it.before.reduces().count();
    int after = it.after.reduces().count();
    String total = bytes(it.before.shuffleBytes());
    if (after == before) {
      return "On this input, with %s of shuffle, it would still have %s."
          .formatted(total, count(after, "reducer"));
    }
    double start =
        TimeBreakdown.startSeconds(it.observed, TaskType.REDUCE, it.before.reduces().times());
    double work = it.observed.meanWorkSeconds(TaskType.REDUCE);
    String now =
        after < before
            ? "%d reducers share only %s of shuffle, and each takes %s to start."
                .formatted(before, total, seconds(start))
            : "%s for %s on %s of shuffle, with capacity for %d at once."
                .formatted(
                    before == 1 ? "One reducer works" : before + " reducers work",
                    seconds(work),
                    total,
                    it.before.reduces().atOnce());
    return "%s %s would fetch about %s%s."
        .formatted(
            now,
            count(after, "reducer"),
            bytes(it.after.reduce().shuffleBytes()),
            after == 1 ? "" : " each");
  }

  private static String splits(BeforeAndAfter it) {
    int before = it.before.maps().count();
    int after = it.after.maps().count();
    String size = bytes(it.observed.inputBytes() / it.observed.mapCount());
    if (after > before) {
      return "The input is read by %s of %s, with capacity for %d at once. Smaller splits would make %d maps."
          .formatted(count(before, "map"), size, it.before.maps().atOnce(), after);
    }
    return "%s read only %s each, in %s, of which about %s is start-up. Larger splits would make %s."
        .formatted(
            count(before, "map"),
            size,
            seconds(it.observed.maps().mean(Attempt::seconds)),
            percent(it.before.maps().times().fixed() / it.before.maps().times().total()),
            count(after, "map"));
  }

  private String container(TaskType side, BeforeAndAfter it) {
    String size = bytes(it.will.containerMb(side) * MB);
    int before = it.before.tasks(side).atOnce();
    int after = it.after.tasks(side).atOnce();
    if (it.will.containerMb(side) > it.was.containerMb(side)) {
      return onlyLowersConcurrency(side, it)
          ? "Maps on one node slow each other down. With containers of %s, %d would run at once instead of %d."
              .formatted(size, after, before)
          : "A container of %s keeps headroom over each %s's heap of %s."
              .formatted(size, side.noun(), bytes(it.will.heapMb(side) * MB));
    }
    double used =
        unit.stages().stream()
            .flatMap(stage -> stage.limits().memory(side).stream())
            .mapToDouble(limits -> limits.use().physical())
            .max()
            .orElseThrow();
    double buffer = it.was.get(Setting.SORT_MB);
    boolean smallerBuffer = side == TaskType.MAP && it.will.get(Setting.SORT_MB) < buffer;
    return "The largest %s used %s of its %s container%s %s is enough%s."
        .formatted(
            side.noun(),
            bytes(used * MB),
            bytes(it.was.containerMb(side) * MB),
            smallerBuffer
                ? ", with a sort buffer of %s. With the smaller buffer,"
                    .formatted(bytes(buffer * MB))
                : ".",
            size,
            after > before
                ? ", and gives capacity for %d at once instead of %d".formatted(after, before)
                : "");
  }

  private static String heap(TaskType side, BeforeAndAfter it) {
    String heap = "A heap of " + bytes(it.will.heapMb(side) * MB);
    if (it.will.heapMb(side) < it.was.heapMb(side)) {
      return heap + " fits the container, with headroom over the largest " + side.noun() + " seen.";
    }
    if (onlyLowersConcurrency(side, it)) {
      return heap + " matches the larger container.";
    }
    return side == TaskType.MAP
        ? heap + " keeps headroom over the sort buffer and each map's input."
        : heap + " keeps headroom over each reducer's share of the shuffle.";
  }

  /** Whether more memory is advised although each task needs no more. */
  private static boolean onlyLowersConcurrency(TaskType side, BeforeAndAfter it) {
    Prediction.TaskPrediction before = it.before.tasks(side);
    Prediction.TaskPrediction after = it.after.tasks(side);
    return side == TaskType.MAP
        && after.atOnce() < Math.min(before.atOnce(), before.count())
        && after.inputBytes() <= before.inputBytes()
        && it.will.get(Setting.SORT_MB) <= it.was.get(Setting.SORT_MB);
  }

  private static String times(double count) {
    long whole = Math.round(count);
    return whole <= 1 ? "once" : whole == 2 ? "twice" : whole + " times";
  }
}
