package io.jobfit.mapreduce.observed;

import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * A successful run, sorted out for modelling.
 *
 * @param conf empty when the run has none
 * @param settings what it ran with
 * @param restartSeconds what a restart of its application master cost, which {@code run} leaves out
 */
public record Observation(
    Run run,
    JobConf conf,
    Settings settings,
    Tasks maps,
    Tasks reduces,
    TaskConcurrency concurrency,
    double restartSeconds) {

  private static final JobConf NO_CONF = new JobConf(Map.of(), "");

  /** Empty unless {@link #possible}. */
  public static Optional<Observation> of(Run run) {
    return of(run, Settings.defaults(run.generation()));
  }

  /** The same, with the settings to assume if the run has no configuration. */
  public static Optional<Observation> of(Run given, Settings assumed) {
    if (!possible(given)) {
      return Optional.empty();
    }
    Run run =
        ClockCorrection.aligned(
            ClockCorrection.withoutRestart(ClockCorrection.withoutStrayMarks(given)));
    Tasks maps = Tasks.of(run, Attempt.Kind.MAP);
    Tasks reduces = Tasks.of(run, Attempt.Kind.REDUCE);
    JobConf conf = run.conf();
    Settings settings = conf == null ? assumed : run.settings();
    for (TaskType side : TaskType.values()) {
      if (conf == null && ContainerMemory.grantedMb(run, side) > 0) {
        settings = settings.with(side.container(), ContainerMemory.grantedMb(run, side));
      }
    }
    if (conf == null || maps.mean(Counter.MAP_OUTPUT_RECORDS) > 0) {
      settings =
          settings.with(Setting.COMBINER, maps.max(Counter.COMBINE_INPUT_RECORDS) > 0 ? 1 : 0);
    }
    settings = settings.with(Setting.REDUCES, run.reduces());
    if (run.profiled()) {
      settings = settings.with(Setting.PROFILE, 1);
    }
    double restart =
        Objects.requireNonNull(given.seconds()) - Objects.requireNonNull(run.seconds());
    var observed =
        new Observation(
            run, confOf(run), settings, maps, reduces, new TaskConcurrency(run), restart);
    return Optional.of(
        observed.with(Setting.WISHED_MAPS, BlockSizeEstimator.requestedMaps(observed)));
  }

  private Observation with(Setting setting, double value) {
    return new Observation(
        run, conf, settings.with(setting, value), maps, reduces, concurrency, restartSeconds);
  }

  /** Whether the run succeeded, and its history times the job and a task of each side. */
  public static boolean possible(Run run) {
    Double seconds = run.seconds();
    return run.status() == RunStatus.SUCCEEDED
        && seconds != null
        && seconds > 0
        && Tasks.any(run, Attempt.Kind.MAP)
        && (run.reduces() == 0 || Tasks.any(run, Attempt.Kind.REDUCE));
  }

  /** The run's configuration, or an empty one. */
  public static JobConf confOf(Run run) {
    JobConf conf = run.conf();
    return conf == null ? NO_CONF : conf;
  }

  /** The run with only these of its maps. */
  public Observation withMaps(Tasks some) {
    return new Observation(run, conf, settings, some, reduces, concurrency, restartSeconds);
  }

  public Tasks tasks(TaskType side) {
    return side == TaskType.MAP ? maps : reduces;
  }

  /** All the job's maps, of which the history may time only some. */
  public int mapCount() {
    return Math.max(run.maps(), maps.count());
  }

  public double inputBytes() {
    return maps.mean(Tasks::inputBytes) * mapCount();
  }

  /** What each timed map read, in ascending order. */
  double[] sortedMapBytes() {
    return maps.all().stream().mapToDouble(Tasks::inputBytes).sorted().toArray();
  }

  public double inputRecords() {
    return maps.mean(Counter.MAP_INPUT_RECORDS) * mapCount();
  }

  /** A job that reads a database or HBase counts no bytes, or only those of a stray file. */
  public boolean readsFiles() {
    return inputBytes() > inputRecords() / 100;
  }

  /** What one map read: bytes if the job reads files, and otherwise records. */
  public ToDoubleFunction<Attempt> mapInput() {
    return readsFiles() ? Tasks::inputBytes : map -> map.count(Counter.MAP_INPUT_RECORDS);
  }

  /** This run's input as a multiple of another's: by bytes, or else by records, or else by maps. */
  public double inputRatioTo(Observation other) {
    if (readsFiles() && other.readsFiles()) {
      return inputBytes() / other.inputBytes();
    }
    return inputRecords() > 0 && other.inputRecords() > 0
        ? inputRecords() / other.inputRecords()
        : mapCount() / (double) other.mapCount();
  }

  /** The share of its time that a side's mean task spent collecting garbage. */
  public double gcShare(TaskType side) {
    return tasks(side).mean(Counter.GC_TIME_MILLIS) / 1000 / meanWorkSeconds(side);
  }

  /** The mean task's time, without a reducer's wait for the last map. */
  public double meanWorkSeconds(TaskType side) {
    long mapsEnd = maps.lastFinishMs();
    return tasks(side).mean(task -> TaskConcurrency.workSeconds(task, mapsEnd));
  }

  /** A counter's sum over one successful attempt at each task. */
  public double total(Counter counter) {
    return maps.mean(counter) * mapCount() + reduces.mean(counter) * run.reduces();
  }

  /** What the largest reducer fetched. Infinite if the history has no counter to tell. */
  public double largestShuffleBytes() {
    if (reduces.isEmpty() || reduces.has(Counter.REDUCE_SHUFFLE_BYTES)) {
      return reduces.max(Counter.REDUCE_SHUFFLE_BYTES);
    }
    return maps.has(Counter.MAP_OUTPUT_BYTES)
        ? total(Counter.MAP_OUTPUT_BYTES) / run.reduces()
        : Double.POSITIVE_INFINITY;
  }

  public double seconds() {
    return Objects.requireNonNull(run.seconds());
  }

  /** Seconds from the job's launch to this moment, kept within the job's life. */
  public double sinceLaunch(long epochMs) {
    return Math.max(0, Math.min(seconds(), (epochMs - run.startMs()) / 1000.0));
  }

  /** The class that this job's API takes from one of these keys, or an empty string. */
  public String className(TaskType side, String oldApiKey, String... newApiKeys) {
    return newApi(side) ? conf.textOrEmpty(newApiKeys) : conf.textOrEmpty(oldApiKey);
  }

  public boolean newApi(TaskType side) {
    return conf.flag(
        false, side == TaskType.MAP ? "mapred.mapper.new-api" : "mapred.reducer.new-api");
  }
}
