package io.jobfit.mapreduce.findings;

import io.jobfit.core.diff.RunPair;
import io.jobfit.core.diff.RunPair.SettingDifference;
import io.jobfit.core.diff.StagedRun;
import io.jobfit.core.diff.StagedRun.AttemptSpan;
import io.jobfit.core.diff.StagedRun.StageSpan;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.HostSpeeds;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out two MapReduce runs for {@code diff}. The reducers' stage begins when the last map has
 * ended.
 */
public final class MapReduceRunPairs {
  private static final double USUAL_DRIFT = 1.25;

  /** Keys that are not modelled as settings, and that limit how many tasks run at once. */
  private static final List<String> LIMITS =
      List.of(
          "mapreduce.job.running.map.limit",
          "mapreduce.job.running.reduce.limit",
          "mapreduce.map.cpu.vcores",
          "mapreduce.reduce.cpu.vcores",
          "mapreduce.job.ubertask.enable");

  private MapReduceRunPairs() {}

  public static RunPair of(Run a, Run b, MapReduceClusterStats stats) {
    boolean comparable = a.hasConf() && b.hasConf();
    List<SettingDifference> limits =
        LIMITS.stream()
            .filter(key -> comparable)
            .map(
                key ->
                    new SettingDifference(
                        key, Observation.confOf(a).text(key), Observation.confOf(b).text(key)))
            .filter(limit -> !Objects.equals(limit.a(), limit.b()))
            .toList();
    List<SettingDifference> settings =
        new ArrayList<>(settings(a, settingsOf(a), b, settingsOf(b)));
    settings.addAll(limits);
    boolean resized =
        Stream.of(Setting.MAP_MEMORY_MB, Setting.REDUCE_MEMORY_MB, Setting.SLOWSTART)
                .anyMatch(setting -> a.settings().get(setting) != b.settings().get(setting))
            || Stream.of(TaskType.values())
                .anyMatch(side -> a.settings().containerMb(side) != b.settings().containerMb(side));
    boolean byBytes =
        Stream.of(a, b)
            .allMatch(run -> Observation.of(run).map(Observation::readsFiles).orElse(true));
    return new RunPair(
        staged(a, byBytes, stats),
        staged(b, byBytes, stats),
        settings,
        comparable && (resized || !limits.isEmpty()));
  }

  private static Settings settingsOf(Run run) {
    return Observation.of(run).map(Observation::settings).orElseGet(run::settings);
  }

  /** The modelled settings that differ, without those that follow from the input. */
  static List<SettingDifference> settings(Run a, Settings ofA, Run b, Settings ofB) {
    if (!a.hasConf() || !b.hasConf()) {
      return List.of();
    }
    // Hive and Pig choose a stage's reducers anew for each night's input.
    boolean planned =
        b.isScriptStage()
            && Math.abs(Math.log((1.0 + b.reduces()) / (1.0 + a.reduces())))
                < Math.log(USUAL_DRIFT);
    return Stream.of(Setting.values())
        .filter(
            setting ->
                ofA.get(setting) != ofB.get(setting)
                    && setting != Setting.INPUT_FILES
                    && setting != Setting.WISHED_MAPS
                    && !(planned && setting == Setting.REDUCES))
        .map(
            setting ->
                new SettingDifference(
                    setting.key(b.generation()), value(a, setting), value(b, setting)))
        .toList();
  }

  private static @Nullable String value(Run run, Setting setting) {
    JobConf conf = Observation.confOf(run);
    String key = Changes.keyIn(conf, setting, run.generation());
    return key == null ? null : conf.text(key);
  }

  private static StagedRun staged(Run given, boolean byBytes, MapReduceClusterStats stats) {
    Optional<Observation> observed = Observation.of(given);
    Run run = observed.map(Observation::run).orElse(given);
    StageSpan maps =
        stage(
            run,
            Attempt.Kind.MAP,
            "maps",
            0,
            map -> byBytes ? Tasks.inputBytes(map) : (double) map.count(Counter.MAP_INPUT_RECORDS));
    // A hot key compresses well, so records count too.
    StageSpan reduces =
        stage(
            run,
            Attempt.Kind.REDUCE,
            "reducers",
            maps.finish(),
            task ->
                (double) task.count(Counter.REDUCE_SHUFFLE_BYTES)
                    + 8.0 * (double) task.count(Counter.REDUCE_INPUT_RECORDS));
    return new StagedRun(
        Objects.requireNonNull(given.seconds()),
        observed.map(Observation::restartSeconds).orElse(0.0),
        observed.map(whole -> byBytes ? whole.inputBytes() : whole.inputRecords()).orElse(0.0),
        run.reduces() == 0 ? List.of(maps) : List.of(maps, reduces),
        observed.stream()
            .flatMap(whole -> slowHosts(whole, stats))
            .map(HostSpeeds.Host::name)
            .collect(Collectors.toSet()));
  }

  /** One slow map may be the map's own fault, unless its host is known for it. */
  private static Stream<HostSpeeds.Host> slowHosts(
      Observation observed, MapReduceClusterStats stats) {
    return Stream.concat(
        HostSpeeds.slow(observed, stats).stream(),
        HostSpeeds.of(observed).stream().filter(host -> host.slow() && host.tasks() > 1));
  }

  private static StageSpan stage(
      Run run, Attempt.Kind kind, String name, double ready, ToDoubleFunction<Attempt> size) {
    LongToDoubleFunction sinceLaunch =
        ms ->
            Math.max(
                0, Math.min(Objects.requireNonNull(run.seconds()), (ms - run.startMs()) / 1000.0));
    List<AttemptSpan> attempts =
        run.attempts().stream()
            .filter(task -> task.kind() == kind && task.timed())
            .map(
                task ->
                    new AttemptSpan(
                        task.task(),
                        task.host(),
                        sinceLaunch.applyAsDouble(task.startMs()),
                        sinceLaunch.applyAsDouble(task.finishMs()),
                        task.outcome() == Attempt.AttemptStatus.SUCCEEDED,
                        size.applyAsDouble(task),
                        1))
            .toList();
    return new StageSpan(
        name,
        name,
        ready,
        attempts.stream().mapToDouble(AttemptSpan::finish).reduce(ready, Math::max),
        Tasks.of(run, kind).all().stream().mapToDouble(size).sum(),
        attempts);
  }
}
