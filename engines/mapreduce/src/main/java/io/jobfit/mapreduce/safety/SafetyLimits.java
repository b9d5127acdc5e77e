package io.jobfit.mapreduce.safety;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.ClusterInference;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Prediction;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Everything that advice for one job must respect. These are hard constraints, not penalties. */
public final class SafetyLimits {
  /** Advice is meant for inputs from this many times smaller to this many times larger. */
  public static final double INPUT_RANGE = 2;

  private final Forecaster job;
  private final MapReduceClusterStats stats;
  private final LockedSettings locks;
  private final Map<TaskType, MemoryLimits> memory = new EnumMap<>(TaskType.class);
  private final ReducerLimits reducers;
  private final QueryLimits query;
  private final List<Setting> setInCode;
  private final List<TaskType> mayKeepContainer;
  private final boolean failedUnexplained;
  private final boolean mayTurnUber;
  private final double largestContainerMb;
  private final boolean sampled;
  private final double shuffleBytes;
  private final double replayedShuffleBytes;

  /**
   * Works out the limits.
   *
   * @param unitRuns all runs of the job's script, or of its family if it has none
   */
  public SafetyLimits(Forecaster job, List<Run> unitRuns, ClusterContext context, Policy policy) {
    Observation observed = job.observation();
    Run run = observed.run();
    List<Run> family =
        unitRuns.stream().filter(other -> other.family().equals(run.family())).toList();
    this.job = job;
    this.stats = MapReduceClusterStats.of(context);
    this.sampled = run.purpose() == RunPurpose.SAMPLE;
    this.reducers = new ReducerLimits(job, family, unitRuns);
    this.shuffleBytes = observed.largestShuffleBytes();
    this.replayedShuffleBytes =
        job.predict(job.settings(), 1, job.baseline().cluster()).reduces().inputBytes();
    List<Observation> successes =
        family.stream().flatMap(one -> Observation.of(one, observed.settings()).stream()).toList();
    for (TaskType side : TaskType.values()) {
      if (!observed.tasks(side).isEmpty()) {
        memory.put(side, new MemoryLimits(side, job, family, successes, policy.memoryHeadroom()));
      }
    }
    this.locks = new LockedSettings(job, stats, policy);
    this.query = new QueryLimits(job, family);
    this.largestContainerMb = largestContainerMb(observed, stats);
    this.setInCode =
        Stream.of(Setting.values())
            .filter(setting -> LockedSettings.isSetInCode(observed, setting))
            .toList();
    this.mayKeepContainer =
        Stream.of(TaskType.values())
            .filter(side -> LockedSettings.mayBeFinal(observed, side.container()))
            .toList();
    this.failedUnexplained = family.stream().anyMatch(SafetyLimits::failedUnexplained);
    this.mayTurnUber = !run.uber() && observed.conf().flag(false, "mapreduce.job.ubertask.enable");
  }

  private static boolean failedUnexplained(Run run) {
    return (run.failed() && run.failure().mayHideLackOfMemory())
        || run.attempts().stream()
            .anyMatch(
                task ->
                    task.outcome() == Attempt.AttemptStatus.FAILED
                        && task.failure().mayHideLackOfMemory());
  }

  /** Why some settings are left alone, where that would surprise. */
  public Set<String> notes() {
    return locks.notes();
  }

  /** Whether pasting a value for the setting would not reach the job. */
  public boolean isSetInCode(Setting setting) {
    return setInCode.contains(setting);
  }

  /** The least that a side's tasks could ask for. Empty if nothing less than today is safe. */
  public OptionalDouble leastContainerMb(TaskType side) {
    MemoryLimits limits = memory.get(side);
    if (limits == null
        || !limits.mayShrink()
        || failedUnexplained
        || mayTurnUber
        || locks(side.container())) {
      return OptionalDouble.empty();
    }
    double heap = locks(side.heap()) ? job.settings().get(side.heap()) : 0;
    return OptionalDouble.of(limits.leastContainerMb(heap));
  }

  /** Whether the policy, a {@code final} or the job itself rules out any change to the setting. */
  public boolean locks(Setting setting) {
    return locks.settings().contains(setting);
  }

  /** Empty for the reducers of a map-only job. */
  public Optional<MemoryLimits> memory(TaskType side) {
    return Optional.ofNullable(memory.get(side));
  }

  /** The first limit that the settings break, of those that can be judged without a prediction. */
  public Optional<String> check(
      Settings settings, double inputScale, Cluster cluster, Set<Permission> allowed) {
    Settings before = job.settings();
    for (Setting setting : locks.settings()) {
      if (settings.get(setting) != before.get(setting)) {
        return Optional.of(setting.keys().get(0) + " must keep its value.");
      }
    }
    for (TaskType side : TaskType.values()) {
      if (settings.containerMb(side) > Math.max(largestContainerMb, before.containerMb(side))) {
        return Optional.of("The cluster is not known to grant so large a container.");
      }
      if (sampled && settings.hasLessMemoryThan(before, side)) {
        return Optional.of("One sampled task does not show that less memory is safe.");
      }
    }
    if (settings.on(Setting.COMBINER) && !before.on(Setting.COMBINER)) {
      return Optional.of("The job has no combiner to turn on.");
    }
    if (mayTurnUber && turnsUber(settings, inputScale)) {
      return Optional.of("It could then run inside its application master.");
    }
    Settings asPasted = asPasted(settings);
    Optional<String> hard =
        cannotRun(settings, inputScale, cluster)
            .or(
                () ->
                    asPasted.equals(settings)
                        ? Optional.empty()
                        : cannotRun(asPasted, inputScale, cluster));
    return hard.or(
        () ->
            needs(settings, inputScale).stream()
                .filter(permission -> !allowed.contains(permission))
                .findFirst()
                .map(RiskyChange::risk));
  }

  private Optional<String> cannotRun(Settings settings, double inputScale, Cluster cluster) {
    return Feasibility.objection(job, settings, cluster)
        .or(() -> memoryViolation(settings, inputScale, inputScale, cluster, false));
  }

  /**
   * What the job may get of pasted advice, which nothing checks: a value set in code stays, and so
   * does a container that the site has made final.
   */
  private Settings asPasted(Settings settings) {
    Settings before = job.settings();
    Settings pasted = settings;
    for (Setting setting : setInCode) {
      if (settings.get(setting) != before.get(setting)) {
        pasted = pasted.with(setting, before.get(setting));
      }
    }
    for (TaskType side : mayKeepContainer) {
      if (settings.containerMb(side) > before.containerMb(side)) {
        pasted = pasted.with(side.container(), before.get(side.container()));
      }
    }
    return pasted;
  }

  /** Whether the settings make it an uber job on some input that the advice is meant for. */
  private boolean turnsUber(Settings settings, double inputScale) {
    return DoubleStream.of(inputScale / INPUT_RANGE, inputScale, inputScale * INPUT_RANGE)
        .anyMatch(scale -> fitsMaster(settings, scale) && !fitsMaster(job.settings(), scale));
  }

  /**
   * Hadoop's rule, but for the input's size, which it takes from the files and not from what is
   * read.
   */
  private boolean fitsMaster(Settings settings, double inputScale) {
    JobConf conf = job.observation().conf();
    int reducerCount = job.reducers().count(settings, inputScale);
    double largest =
        Math.max(
            settings.get(Setting.MAP_MEMORY_MB),
            reducerCount == 0 ? 0 : settings.get(Setting.REDUCE_MEMORY_MB));
    return job.splits().cut(settings, inputScale).maps()
            <= conf.number(9, "mapreduce.job.ubertask.maxmaps")
        && reducerCount <= conf.number(1, "mapreduce.job.ubertask.maxreduces")
        && largest <= conf.number(1536, "yarn.app.mapreduce.am.resource.mb");
  }

  /** Whether a task could run out of memory, and why. */
  public Optional<String> memoryViolation(Settings settings, double inputScale, Cluster cluster) {
    return memoryViolation(settings, inputScale, 1, cluster, false);
  }

  /**
   * Advice for a larger input is checked for what it changes, not for the growth of the input. But
   * no run has shown that input to be safe with less memory.
   */
  private Optional<String> memoryViolation(
      Settings settings,
      double inputScale,
      double provenScale,
      Cluster cluster,
      boolean mayHaveRunOut) {
    for (Map.Entry<TaskType, MemoryLimits> side : memory.entrySet()) {
      boolean lowered = settings.hasLessMemoryThan(job.settings(), side.getKey());
      double proven = lowered ? Math.min(1, provenScale) : provenScale;
      Optional<String> violation =
          side.getValue().check(settings, inputScale, proven, cluster, mayHaveRunOut);
      if (violation.isPresent()) {
        return violation;
      }
    }
    return Optional.empty();
  }

  /** The permissions that these settings would take. */
  public Set<RiskyChange> needs(Settings settings, double inputScale) {
    Set<RiskyChange> needs = reducers.needs(settings, inputScale);
    query.addNeeds(settings, needs);
    if (failedUnexplained
        && memoryViolation(settings, inputScale, inputScale, job.baseline().cluster(), true)
            .isPresent()) {
      needs.add(RiskyChange.LESS_MEMORY_AFTER_FAILURE);
    }
    if (settings.on(Setting.COMBINER) != job.settings().on(Setting.COMBINER)) {
      needs.add(RiskyChange.COMBINER_REMOVAL);
    }
    if (settings.on(Setting.COMPRESS_OUTPUT) != job.settings().on(Setting.COMPRESS_OUTPUT)) {
      needs.add(RiskyChange.OUTPUT_COMPRESSION_CHANGE);
    }
    return needs;
  }

  /**
   * Whether a reducer would fetch more than before, and more than any has on this cluster. A
   * shuffle that is only predicted to shrink, by compression or the combiner, is not counted on.
   */
  public boolean couldFillDisk(Prediction prediction, double inputScale) {
    double predicted = prediction.reduces().inputBytes() / Math.max(1, replayedShuffleBytes);
    double unshrunk = inputScale * job.baseline().largestReducerScale(prediction.reduces().count());
    double growth = Math.max(predicted, unshrunk);
    double bytes = growth * shuffleBytes;
    return growth > inputScale * 1.001
        && (bytes > stats.largestShuffleBytes() || bytes >= stats.smallestDiskFailureBytes());
  }

  /**
   * A request above the ResourceManager's maximum kills the job, and a client may not know that
   * maximum.
   */
  private static double largestContainerMb(Observation observed, MapReduceClusterStats stats) {
    if (observed.run().generation() != Run.Generation.YARN
        || ClusterInference.confShowsScheduler(observed)) {
      return Double.POSITIVE_INFINITY;
    }
    return ClusterInference.recent(observed.run(), stats)
        .map(period -> period.containers().largestMb())
        .orElse(0);
  }
}
