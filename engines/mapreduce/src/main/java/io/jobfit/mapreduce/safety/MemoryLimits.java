package io.jobfit.mapreduce.safety;

import io.jobfit.core.run.Failure;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.cluster.Cluster.Slots;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import java.util.List;
import java.util.Optional;

/**
 * The memory that one side of a job needs. Settings are safe if they leave every task at least the
 * slack that it has run with, or if they leave headroom over the largest task seen.
 */
public final class MemoryLimits {
  private static final double MB = 1 << 20;

  /** The sort buffer is one array, and the old generation is two thirds of the heap. */
  private static final double HEAP_PER_BUFFER = 1.5;

  private static final double HEAP_SHARE = 0.8;
  private static final double LEAST_OUTSIDE_HEAP_MB = 128;

  /** A task's heap use before it has read anything. */
  private static final double IDLE_HEAP_MB = 48;

  /** The heap that a task is allowed to keep for each further byte that it reads. */
  private static final double HEAP_PER_INPUT = 2;

  /** How much larger a map join's table may be in the heap than in its file. */
  private static final double JOIN_TABLE_BLOAT = 20;

  private static final double SHUFFLE_SPARE_MB = 96;

  /** A task that spends this share of its time collecting garbage has no heap to spare. */
  public static final double MUCH_GC = 0.1;

  /**
   * A starting JVM may collect for so long in any heap, as it loads classes and makes its buffers.
   */
  private static final double START_UP_GC_MS = 2000;

  private final TaskType side;
  private final Forecaster job;
  private final Observation observed;
  private final MemoryUse use;
  private final JvmOptions options;
  private final double youngMb;
  private final double leastHeapMb;
  private final double headroom;
  private final boolean ranOut;
  private final boolean collectsMuch;
  private final double grantedMb;
  private final double taskMb;
  private final double vmemRatio;
  private final double hashShare;
  private final double joinTableMb;

  MemoryLimits(
      TaskType side,
      Forecaster job,
      List<Run> family,
      List<Observation> successes,
      double headroom) {
    this.side = side;
    this.job = job;
    this.observed = job.observation();
    this.headroom = 1 + headroom;
    this.options = TaskJvmOptions.atLaunch(observed.conf(), side);
    this.youngMb = options.youngMb();
    this.leastHeapMb = options.leastHeapMb();
    this.use =
        successes.stream()
            .map(other -> MemoryUse.of(other, side))
            .filter(MemoryUse::measured)
            .reduce(MemoryUse.of(observed, side), MemoryUse::max);
    this.ranOut = family.stream().anyMatch(run -> run.suffered(Failure.MEMORY));
    this.collectsMuch =
        observed.gcShare(side) >= MUCH_GC
            && observed.tasks(side).mean(Counter.GC_TIME_MILLIS) > START_UP_GC_MS;
    this.grantedMb = ContainerMemory.grantedMb(observed.run(), side);
    double ratio = job.baseline().data().shuffled().storedRatio(observed.settings());
    this.taskMb =
        (side == TaskType.MAP
                ? observed.maps().max(Tasks::inputBytes)
                : observed.largestShuffleBytes() / ratio)
            / MB;
    JobConf conf = observed.conf();
    this.vmemRatio =
        conf.flag(true, "yarn.nodemanager.vmem-check-enabled")
            ? conf.number(2.1, "yarn.nodemanager.vmem-pmem-ratio")
            : Double.POSITIVE_INFINITY;
    boolean hiveMap = side == TaskType.MAP && observed.run().submitter() == Submitter.HIVE;
    this.hashShare =
        hiveMap && conf.flag(true, "hive.map.aggr")
            ? Math.min(0.9, conf.number(0.5, "hive.map.aggr.hash.percentmemory"))
            : 0;
    double smallTable =
        Math.max(
            conf.number(25e6, "hive.mapjoin.smalltable.filesize"),
            conf.number(10e6, "hive.auto.convert.join.noconditionaltask.size"));
    this.joinTableMb =
        hiveMap && conf.flag(true, "hive.auto.convert.join")
            ? JOIN_TABLE_BLOAT * smallTable / MB
            : 0;
  }

  /** Whether the history allows a smaller heap and container at all. */
  boolean mayShrink() {
    return use.measured() && !ranOut && !collectsMuch;
  }

  /** The smallest request that the largest task would fit in, with at least this heap. */
  double leastContainerMb(double heapMb) {
    double container =
        Math.max(use.physical() * headroom, use.outsideHeap() * headroom + IDLE_HEAP_MB);
    return Math.max(container, Math.max(heapMb, Math.max(leastHeapMb, joinTableMb)) / HEAP_SHARE);
  }

  public MemoryUse use() {
    return use;
  }

  /** The heap that these settings need, with headroom. */
  public double heapNeededMb(Settings settings, double inputScale) {
    double growth = growth(settings, inputScale);
    double buffer = bufferMb(settings);
    double own = Math.max(ownHeapMb(growth) * headroom, joinTableMb);
    double needed = own + HEAP_PER_BUFFER * buffer + youngMb;
    // Hive's hash aggregation fills its share of whatever heap there is.
    double besideHashes = (buffer + IDLE_HEAP_MB) * headroom / (1 - hashShare);
    return Math.max(leastHeapMb, Math.max(needed, besideHashes));
  }

  /** The largest heap that leaves enough off-heap memory in a container of this size. */
  public double heapAllowedMb(double containerMb) {
    double outside = Math.max(LEAST_OUTSIDE_HEAP_MB, use.outsideHeap() * headroom);
    if (options.text().contains("MaxDirectMemorySize")) {
      outside =
          Math.max(
              outside, observed.settings().containerMb(side) - observed.settings().heapMb(side));
    }
    double byAddressSpace = vmemRatio * containerMb - 1.1 * use.virtualBesideHeap();
    return Math.min(
        byAddressSpace, Math.min(Math.ceil(HEAP_SHARE * containerMb), containerMb - outside));
  }

  /**
   * Checks some settings.
   *
   * @param provenScale the input on which the present settings count as safe
   * @param mayHaveRunOut whether to take it that the job has run out of memory
   */
  Optional<String> check(
      Settings settings,
      double inputScale,
      double provenScale,
      Cluster cluster,
      boolean mayHaveRunOut) {
    boolean trusted = use.measured() && !ranOut && !mayHaveRunOut;
    Settings before = job.settings();
    double heap = settings.heapMb(side);
    double addedHeap = heap - before.heapMb(side);
    double growth = growth(settings, inputScale);
    double proven = growth(before, provenScale);
    double retained = retainedMb(settings, growth);
    double addedBuffer = Math.max(0, bufferMb(settings) - bufferMb(before));
    double addedOwn =
        Math.max(0, ownHeapMb(growth) - ownHeapMb(proven))
            + Math.max(0, retained - retainedMb(before, proven));
    double extra = HEAP_PER_BUFFER * addedBuffer + headroom * addedOwn;
    boolean heapSafe =
        addedHeap >= extra - 1e-6
            || (trusted
                && !(collectsMuch && addedHeap < 0)
                && heap >= heapNeededMb(settings, inputScale) + retained);
    if (!heapSafe) {
      return violation("heap could be too small");
    }
    if (side == TaskType.REDUCE && !shuffleFits(settings, growth, proven)) {
      return violation("shuffle could overrun its heap");
    }
    if (cluster.capacity() instanceof Containers yarn) {
      // Only the request is sure. A scheduler's rounding counts where the counters have shown it.
      double asked = settings.containerMb(side);
      double askedBefore = before.containerMb(side);
      double had = Math.max(grantedMb, yarn.granted(askedBefore));
      double added = asked < askedBefore ? asked - had : Math.max(0, asked - had);
      double container = asked < askedBefore ? asked : Math.max(asked, grantedMb);
      boolean keepsSlack =
          added >= Math.max(0, addedHeap)
              && (added >= extra
                  || (trusted
                      && (use.physical() + addedBuffer + addedOwn) * headroom <= container));
      boolean containerSafe =
          (addedHeap == 0 || heap < asked)
              && (keepsSlack
                  || (use.measured() && (added >= 0 || trusted) && heap <= heapAllowedMb(asked)));
      return containerSafe ? Optional.empty() : violation("container could be too small");
    }
    return addedHeap <= 0 || heap <= ((Slots) cluster.capacity()).heapMb()
        ? Optional.empty()
        : violation("heap could be larger than its slot allows");
  }

  private Optional<String> violation(String what) {
    return Optional.of("A " + side.noun() + "'s " + what + ".");
  }

  /** The factor by which the largest task's input grows. A split may fill only with more input. */
  private double growth(Settings settings, double inputScale) {
    if (side == TaskType.REDUCE) {
      return inputScale
          * job.baseline().largestReducerScale(job.reducers().count(settings, inputScale));
    }
    Splits splits = job.splits();
    double grown =
        splits.cut(settings, inputScale * SafetyLimits.INPUT_RANGE).largestScale()
            / splits.cut(job.settings(), SafetyLimits.INPUT_RANGE).largestScale();
    return Math.max(grown, splits.cut(settings, inputScale).largestScale());
  }

  /** A task may keep what it reads, so its need can grow with its input, but no faster. */
  private double ownHeapMb(double growth) {
    double perInput = Math.min(Math.max(0, use.ownHeap() - IDLE_HEAP_MB), HEAP_PER_INPUT * taskMb);
    return use.ownHeap() + Math.max(0, growth - 1) * perInput;
  }

  private double bufferMb(Settings settings) {
    return side == TaskType.MAP && observed.run().reduces() > 0 ? settings.get(Setting.SORT_MB) : 0;
  }

  /** Map outputs that stay in the heap while the user's function runs. */
  private double retainedMb(Settings settings, double growth) {
    if (side == TaskType.MAP) {
      return 0;
    }
    double capacity = ReduceTask.reduceBufferBytes(settings, observed.run().generation()) / MB;
    return Math.min(capacity, SafetyLimits.INPUT_RANGE * taskMb * growth);
  }

  /** The shuffle may fill the old generation, or as much of the heap as it already has. */
  private boolean shuffleFits(Settings settings, double growth, double proven) {
    double heap = settings.heapMb(side);
    double heapBefore = job.settings().heapMb(side);
    double peak = shufflePeakMb(settings, growth);
    double peakBefore = shufflePeakMb(job.settings(), proven);
    return peak / heap <= Math.max(1 / HEAP_PER_BUFFER, peakBefore / heapBefore) + 1e-9
        && heap - peak >= Math.min(SHUFFLE_SPARE_MB, heapBefore - peakBefore) - 1e-9;
  }

  /** The buffer can overshoot by one map output. */
  private double shufflePeakMb(Settings settings, double growth) {
    double buffer = ReduceTask.shuffleBufferBytes(settings) / MB;
    double most = buffer * (1 + settings.get(Setting.SHUFFLE_LIMIT_PERCENT));
    return Math.min(most, SafetyLimits.INPUT_RANGE * taskMb * growth);
  }
}
