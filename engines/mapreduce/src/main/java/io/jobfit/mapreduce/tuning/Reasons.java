package io.jobfit.mapreduce.tuning;

import static io.jobfit.core.text.Quantity.bytes;
import static io.jobfit.core.text.Quantity.count;
import static io.jobfit.core.text.Quantity.percent;
import static io.jobfit.core.text.Quantity.seconds;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.TaskConcurrency;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.safety.MemoryLimits;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts changes into the job's own keys, and says why each is made, with the job's own figures. */
public final class Reasons {
  private static final double MB = 1 << 20;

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

    BeforeAndAfter it =
        new BeforeAndAfter(
            stage.job().baseline().observation(),
            was,
            will,
            unit.predict(stage, Changes.NONE),
            unit.predict(stage, changes));
    Generation generation = stage.run().generation();
    String key = setting.key(generation);
    if (setting == TaskType.MAP.container() || setting == TaskType.REDUCE.container()) {
      key = Objects.requireNonNullElse(Changes.keyIn(it.observed.conf(), setting, generation), key);
    }
    String current = Changes.text(setting, was.get(setting));
    String recommended = Changes.text(setting, will.get(setting));
    if (setting == Setting.MAP_HEAP_MB || setting == Setting.REDUCE_HEAP_MB) {
      JvmOptions options = TaskJvmOptions.of(it.observed.conf(), setting);
      if (generation == Generation.HADOOP_1 && it.observed.conf().entry(key) == null) {
        // Hadoop 0.20 knows no other.
        key = TaskJvmOptions.SHARED_KEY;
      }
      current = options.text();
      recommended = options.withMaxHeapMb(Math.round(will.get(setting))).text();
    } else if (setting == Setting.COMBINER) {
      key = Objects.requireNonNullElse(Changes.keyIn(it.observed.conf(), setting, generation), key);
      current = Objects.requireNonNullElse(it.observed.conf().text(key), "");
      recommended = "";
    } else if (was.get(setting) == 0
        && Changes.keyIn(it.observed.conf(), setting, generation) == null) {
      current = "";
    }
    String where =
        unit.stages().size() > 1 && !isMemory(setting) ? stage.run().lineage().stage() + ": " : "";
    String how =
        stage.limits().isSetInCode(setting)
            ? " The driver sets this in code, so change it there or use the tuner."
            : "";
    return new Change(
        key, current, recommended, (given != null ? given : where + reason(setting, it)) + how);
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
              .filter(stage -> stage.job().baseline().splits().adjustable())
              .findFirst()
              .orElse(unit.longestStage());
      case MAP_MEMORY_MB, MAP_HEAP_MB, COMPRESS_OUTPUT -> unit.longestStage();
      default -> shuffling.isEmpty() ? unit.longestStage() : shuffling.get(0);
    };
  }

  private String reason(Setting setting, BeforeAndAfter it) {
    boolean up = it.will.get(setting) > it.was.get(setting);
    return switch (setting) {
      case SORT_MB ->
          !up
              ? smallerBuffer(it)
              : it.before.map().spills() <= 1
                  ? "Makes room for the output of the larger splits."
                  : "The sort buffer is too small. " + spills(it);
      case RECORD_PERCENT ->
          "Shares the sort buffer to suit the width of the records. " + spills(it);
      case SPILL_PERCENT -> "Fills more of the sort buffer before a spill. " + spills(it);
      case SORT_FACTOR ->
          "Merges more files in one pass. Local disks take %s in place of %s."
              .formatted(bytes(it.after.localBytesWritten()), bytes(it.before.localBytesWritten()));
      case COMBINER -> "The combiner costs more time than it saves.";
      case MIN_SPILLS_FOR_COMBINE ->
          up
              ? "Combining again in the merge costs more than it saves."
              : "Combining again in the merge shrinks the shuffle. " + shuffle(it);
      case COMPRESS_MAP_OUTPUT ->
          (up
                  ? "Compressing costs less than the disk and network time that it saves. "
                  : "Compressing costs more than the disk and network time that it saves. ")
              + shuffle(it);
      case COMPRESS_OUTPUT ->
          up
              ? "Compressing the output costs less than writing it whole."
              : "Compressing the output costs more than it saves.";
      case REDUCES, HIVE_BYTES_PER_REDUCER, PIG_BYTES_PER_REDUCER -> reducers(setting, it);
      case SLOWSTART ->
          up
              ? "Reducers start early and hold their memory while they wait for the maps."
              : "Reducers start and fetch while the last maps still run.";
      case SHUFFLE_BUFFER_PERCENT ->
          up
              ? "Holds more of the shuffle in memory."
              : "Keeps the shuffle's peak safely inside the heap.";
      case SHUFFLE_MERGE_PERCENT, INMEM_MERGE_THRESHOLD ->
          "Reducers merge to disk in fewer, larger files.";
      case REDUCE_BUFFER_PERCENT ->
          "Each reducer writes %s of its input to disk and reads it back; %s can stay in memory."
              .formatted(
                  bytes(it.before.reduce().localBytesWritten()),
                  it.after.reduce().localBytesWritten() == 0 ? "all" : "more");
      case PARALLEL_COPIES ->
          "Suits the fetching to %s.".formatted(count(it.after.maps().count(), "map output"));
      case MAP_MEMORY_MB -> container(TaskType.MAP, it);
      case REDUCE_MEMORY_MB -> container(TaskType.REDUCE, it);
      case MAP_HEAP_MB -> heap(TaskType.MAP, it);
      case REDUCE_HEAP_MB -> heap(TaskType.REDUCE, it);
      case SPLIT_MIN_BYTES, SPLIT_MAX_BYTES, PIG_SPLIT_BYTES -> splits(it);
      case PROFILE, INPUT_FILES, WISHED_MAPS, MAP_OUTPUT_CODEC, SHUFFLE_LIMIT_PERCENT, HEAP_RATIO ->
          throw new IllegalArgumentException("The search never changes " + setting);
    };
  }

  private static String spills(BeforeAndAfter it) {
    double emitted = Math.max(1, it.observed.maps().mean(Counter.MAP_OUTPUT_RECORDS));
    return String.format(
        Locale.ROOT,
        "Each map spills about %s and writes its records %.1f times over; it would spill %s.",
        times(it.before.map().spills()),
        it.observed.maps().mean(Counter.SPILLED_RECORDS) / emitted,
        times(it.after.map().spills()));
  }

  private static String smallerBuffer(BeforeAndAfter it) {
    return "The largest map emits %s. With a smaller sort buffer maps spill %s and need less memory."
        .formatted(
            bytes(it.observed.maps().max(Counter.MAP_OUTPUT_BYTES)),
            times(it.after.map().spills()));
  }

  private static String shuffle(BeforeAndAfter it) {
    return "The shuffle goes from %s to about %s."
        .formatted(bytes(it.before.shuffleBytes()), bytes(it.after.shuffleBytes()));
  }

  private static String reducers(Setting setting, BeforeAndAfter it) {
    int before = it.before.reduces().count();
    int after = it.after.reduces().count();
    String freed =
        setting == Setting.REDUCES && it.will.get(setting) < 0
            ? "Lets Hive size each stage by its input. "
            : "";
    String total = bytes(it.before.shuffleBytes());
    if (after > before) {
      return freed
          + "%s for %s on %s of shuffle, with room for %d at once; %d would share that work."
              .formatted(
                  before == 1 ? "One reducer works" : before + " reducers work",
                  seconds(
                      it.observed
                          .reduces()
                          .mean(
                              task ->
                                  TaskConcurrency.workSeconds(
                                      task, it.observed.maps().lastFinishMs()))),
                  total,
                  it.before.reduces().atOnce(),
                  after);
    }
    if (after == before) {
      return freed + "Keeps its %s, and suits the other stages.".formatted(count(after, "reducer"));
    }
    return freed
        + "%s share only %s of shuffle, and each costs %s to start; %d will do."
            .formatted(
                count(before, "reducer"),
                total,
                seconds(
                    TimeBreakdown.startSeconds(
                        it.observed, TaskType.REDUCE, it.before.reduces().times())),
                after);
  }

  private static String splits(BeforeAndAfter it) {
    int before = it.before.maps().count();
    int after = it.after.maps().count();
    double size = it.observed.inputBytes() / it.observed.mapCount();
    if (after > before) {
      return "%s of %s leave room idle that %d smaller ones would use."
          .formatted(count(before, "map"), bytes(size), after);
    }
    return "%s read only %s each, in %s, of which about %s is starting up. Larger splits make it %s."
        .formatted(
            count(before, "map"),
            bytes(size),
            seconds(it.observed.maps().mean(Attempt::seconds)),
            percent(it.before.maps().times().fixed() / it.before.maps().times().total()),
            count(after, "map"));
  }

  private String container(TaskType side, BeforeAndAfter it) {
    double was = it.was.containerMb(side);
    if (it.will.containerMb(side) > was) {
      if (onlyLowersConcurrency(side, it)) {
        return "Only %d can then run at once, not %d, so they slow each other less."
            .formatted(it.after.tasks(side).atOnce(), it.before.tasks(side).atOnce());
      }
      return it.will.heapMb(side) > it.was.heapMb(side)
          ? "Makes room for the larger heap."
          : "Keeps headroom over what each %s will hold.".formatted(side.noun());
    }
    double used =
        unit.stages().stream()
            .flatMap(stage -> stage.limits().memory(side).stream())
            .map(MemoryLimits::use)
            .mapToDouble(use -> use.physical())
            .max()
            .orElseThrow();
    boolean smallerBuffer =
        side == TaskType.MAP && it.will.get(Setting.SORT_MB) < it.was.get(Setting.SORT_MB);
    int before = it.before.tasks(side).atOnce();
    int after = it.after.tasks(side).atOnce();
    return "The largest %s used %s of its %s container%s.%s"
        .formatted(
            side.noun(),
            bytes(used * MB),
            bytes(was * MB),
            smallerBuffer
                ? ", with a sort buffer of " + bytes(it.was.get(Setting.SORT_MB) * MB)
                : "",
            after > before
                ? " There is then room for %d at once, not %d.".formatted(after, before)
                : "");
  }

  private static String heap(TaskType side, BeforeAndAfter it) {
    if (it.will.heapMb(side) < it.was.heapMb(side)) {
      return "Fits the heap into the container, with headroom over the largest %s seen."
          .formatted(side.noun());
    }
    if (onlyLowersConcurrency(side, it)) {
      return "Grows with the container.";
    }
    return side == TaskType.MAP
        ? "Makes room for the sort buffer and each map's input, with headroom."
        : "Makes room for each reducer's share of the shuffle, with headroom.";
  }

  /** Whether more memory is advised although each task has no more to hold. */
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
