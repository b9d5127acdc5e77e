package io.jobfit.mapreduce.safety;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.mapreduce.whatif.Forecaster;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The settings that must keep their value in a job, whatever else changes. */
final class LockedSettings {
  private static final List<Setting> SPLITS =
      List.of(Setting.SPLIT_MIN_BYTES, Setting.SPLIT_MAX_BYTES, Setting.PIG_SPLIT_BYTES);

  private final Set<Setting> locked = EnumSet.noneOf(Setting.class);
  private final Set<String> notes = new LinkedHashSet<>();
  private final Observation observed;

  LockedSettings(Forecaster job, MapReduceClusterStats stats, Policy policy) {
    this.observed = job.observation();
    Run run = observed.run();
    for (Setting setting : Setting.values()) {
      if (policy.locks(setting, run) || isFinal(setting)) {
        locked.add(setting);
      }
    }
    for (TaskType side : TaskType.values()) {
      lockMemory(side, job);
    }
    if (run.reduces() == 0 && ReducerLimits.outputDependsOnTasks(observed, TaskType.MAP)) {
      locked.addAll(SPLITS);
    }
    String codec = ClusterStatsCollector.codecClass(run);
    if (!codec.equals(CodecType.DEFAULT_CLASS) && !stats.workingCodecs().contains(codec)) {
      locked.add(Setting.COMPRESS_MAP_OUTPUT);
    }
    if (observed.conf().entry("mapreduce.reduce.memory.totalbytes") != null) {
      // The shuffle buffer then keeps its size, whatever the heap.
      lockAllMemory(TaskType.REDUCE);
    }
    String collector = observed.conf().text("mapreduce.job.map.output.collector.class");
    if (collector != null && !collector.endsWith("MapTask$MapOutputBuffer")) {
      // Another collector may keep its buffer outside the heap.
      lockAllMemory(TaskType.MAP);
    }
    if (!observed.conf().showsLaunch()) {
      Stream.of(TaskType.values())
          .forEach(side -> locked.addAll(List.of(side.container(), side.heap())));
      locked.addAll(SPLITS);
      if (run.submitter() == Submitter.HIVE || run.reduces() > 1) {
        locked.addAll(List.of(Setting.REDUCES, Setting.HIVE_BYTES_PER_REDUCER));
      }
      notes.add(
          "Its memory and task counts are left alone until its history is read again, or it runs"
              + " again: too little of its configuration is stored.");
    }
  }

  Set<Setting> settings() {
    return locked;
  }

  /** Why memory is left alone, where neither the policy nor the job's owner would know. */
  Set<String> notes() {
    return notes;
  }

  /** Whether the driver sets it after reading its command line. Hive and Pig set every key so. */
  static boolean isSetInCode(Observation observed, Setting setting) {
    return observed.run().lineage().script() == null
        && source(observed, setting) == JobConf.ValueSource.CODE;
  }

  /** Hadoop 2.7 and older save a configuration without its {@code final} marks. */
  static boolean mayBeFinal(Observation observed, Setting setting) {
    JobConf conf = observed.conf();
    JobConf.ValueSource source = source(observed, setting);
    return !conf.isHadoop3()
        && (source == JobConf.ValueSource.SITE || source == JobConf.ValueSource.UNKNOWN)
        && conf.entries().values().stream().noneMatch(JobConf.Entry::isFinal);
  }

  private static JobConf.ValueSource source(Observation observed, Setting setting) {
    String key = Changes.keyIn(observed.conf(), setting, observed.run().generation());
    JobConf.Entry entry = key == null ? null : observed.conf().entry(key);
    return entry == null ? JobConf.ValueSource.DEFAULT : entry.source();
  }

  private void lockMemory(TaskType side, Forecaster job) {
    boolean runs = !observed.tasks(side).isEmpty();
    if (TaskJvmOptions.atLaunch(observed.conf(), side).hidesHeap() || !containerKeyIsKnown(side)) {
      lockAllMemory(side);
      if (runs) {
        notes.add(
            "The %ss' memory is left alone, since the history does not show which setting decides it."
                .formatted(side.noun()));
      }
      return;
    }
    boolean derived = observed.settings().get(side.heap()) <= 0 && observed.conf().isHadoop3();
    if (!optionsCanBeCopied(side, job)) {
      locked.add(side.heap());
      if (runs && !derived) {
        notes.add(
            "The %ss' heap is left alone, since their JVM options have flags that are not stored, or that change."
                .formatted(side.noun()));
      }
    }
    // Where the JVM chooses the heap, it keeps it whatever the container.
    if (locked.contains(side.heap()) && observed.settings().get(side.heap()) <= 0 && !derived) {
      lockAllMemory(side);
    }
  }

  private void lockAllMemory(TaskType side) {
    locked.addAll(List.of(side.container(), side.heap()));
    locked.addAll(
        side == TaskType.MAP
            ? List.of(Setting.SORT_MB)
            : List.of(Setting.SHUFFLE_BUFFER_PERCENT, Setting.REDUCE_BUFFER_PERCENT));
  }

  /**
   * Most of Hadoop 2 ignores YARN's resource keys, so there only the grant shows that one counts.
   */
  private boolean containerKeyIsKnown(TaskType side) {
    String plainKey = side.container().key(Run.Generation.YARN);
    String key = Changes.keyIn(observed.conf(), side.container(), Run.Generation.YARN);
    if (key == null || key.equals(plainKey)) {
      return true;
    }
    double granted = ContainerMemory.grantedMb(observed.run(), side);
    double asked = observed.settings().get(side.container());
    return asked > 0
        && (observed.conf().isHadoop3()
            || granted == asked
            || (granted > asked && granted < observed.conf().number(0, plainKey)));
  }

  private boolean isFinal(Setting setting) {
    return setting.keys().stream()
        .map(observed.conf()::entry)
        .anyMatch(entry -> entry != null && entry.isFinal());
  }

  /** Advice repeats the other JVM flags, so they must be whole, and not change with every run. */
  private static boolean optionsCanBeCopied(TaskType side, Forecaster job) {
    List<JvmOptions> options =
        job.evidence().stream()
            .filter(observed -> observed.run().conf() != null)
            .map(observed -> TaskJvmOptions.of(observed.conf(), side.heap()))
            .limit(2)
            .toList();
    return options.stream().allMatch(JvmOptions::rewritable)
        && options.stream().map(JvmOptions::withoutHeap).distinct().count() <= 1;
  }
}
