package io.jobfit.mapreduce.findings;

import io.jobfit.core.Medians;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.TaskConcurrency;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.MemoryLimits;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.PhaseTimes;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.TimeBreakdown;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The faults of one side's tasks in one successful run. */
final class TaskFindings {
  private static final double MB = 1 << 20;

  /** A delay is worth naming from this share of the job's time, and from so many seconds. */
  private static final double LEAST_SHARE = 0.1;

  private static final double LEAST_SECONDS = 3;
  private static final double SKEW = 2;

  private static final int LEAST_TINY_TASKS = 8;
  private static final double TINY_BYTES = 32 * MB;
  private static final double TINY_SECONDS = 30;
  private static final double USUAL_BYTES = 128 * MB;
  private static final double HUGE_SECONDS = 15;
  private static final double LEAST_IDLE_MB = 512;
  private static final double SMALL_FETCH_BYTES = 64 << 10;

  private final Observation observed;
  private final TaskType side;
  private final Tasks tasks;
  private final Prediction replay;
  private final double containerGb;
  private final long mapsEnd;
  private final boolean inRecords;
  private final ToDoubleFunction<Attempt> mapInput;

  /** How many could work at once, each with a core. */
  private final int capacity;

  private final Cluster cluster;
  private final SafetyLimits limits;
  private final Set<String> slowHosts;

  TaskFindings(
      JobModel model,
      Prediction replay,
      TaskType side,
      SafetyLimits limits,
      Set<String> slowHosts) {
    this.cluster = model.cluster();
    this.limits = limits;
    this.slowHosts = slowHosts;
    this.observed = model.observation();
    this.side = side;
    this.tasks = observed.tasks(side);
    this.replay = replay;
    this.inRecords = side == TaskType.MAP && !observed.readsFiles();
    this.mapInput = observed.mapInput();
    this.containerGb = ContainerMemory.containerGb(observed.run(), side);
    this.mapsEnd = observed.maps().lastFinishMs();
    this.capacity =
        Math.max(
            1,
            Math.min(
                replay.tasks(side).atOnce(), model.cluster().nodes() * model.cluster().cores()));
  }

  List<Finding> all() {
    return tasks.isEmpty()
        ? List.of()
        : Stream.of(
                dataSkew(),
                timeSkew(),
                garbage(),
                spills(),
                tiny(),
                huge(),
                idleMemory(),
                slowShuffle())
            .flatMap(Optional::stream)
            .toList();
  }

  private Optional<Finding> dataSkew() {
    Attempt largest = Collections.max(tasks.all(), Comparator.comparingDouble(this::input));
    List<Attempt> others = without(largest);
    double delay = work(largest) - tasks.mean(this::work);
    if (others.isEmpty()
        || input(largest) <= SKEW * Medians.of(others, this::input)
        || !matters(delay)) {
      return Optional.empty();
    }
    return found(
        FindingType.DATA_SKEW,
        side == TaskType.MAP ? FixType.DATA : FixType.CODE,
        delay,
        null,
        "The largest %s reads %s, and the median of the others %s."
            .formatted(
                side.noun(), amount(input(largest)), amount(Medians.of(others, this::input))),
        inRecords
            ? "Split the table by a column whose values are spread evenly, or split its largest"
                + " regions."
            : side == TaskType.MAP
                ? "Write the input as files of similar size, in a format that can be split."
                : "Spread the most frequent keys, or partition them in another way.");
  }

  /** Compares tasks of similar size only, so that data skew is not reported twice. */
  private Optional<Finding> timeSkew() {
    Attempt slowest =
        Collections.max(
            tasks.all(),
            Comparator.comparing((Attempt task) -> !slowHosts.contains(task.host()))
                .thenComparingDouble(this::work));
    List<Attempt> peers =
        without(slowest).stream().filter(task -> input(task) >= 0.8 * input(slowest)).toList();
    double usual = peers.size() < 2 ? Double.POSITIVE_INFINITY : Medians.of(peers, this::work);
    if (slowHosts.contains(slowest.host())
        || work(slowest) < SKEW * usual
        || !matters(work(slowest) - usual)) {
      return Optional.empty();
    }
    double delay = work(slowest) - usual;
    return found(
        FindingType.TIME_SKEW,
        FixType.CODE,
        delay,
        delay * containerGb,
        "One %s took %s%s, and those with as much data %s."
            .formatted(
                side.noun(),
                Quantity.seconds(work(slowest)),
                slowest.host().isEmpty() ? "" : " on " + slowest.host(),
                Quantity.seconds(usual)),
        "Look for records that cost far more than others. If it is always the same node, check that"
            + " node.");
  }

  private Optional<Finding> garbage() {
    double seconds = tasks.mean(Counter.GC_TIME_MILLIS) / 1000;
    double share = observed.gcShare(side);
    return !(share >= MemoryLimits.MUCH_GC)
        ? Optional.empty()
        : eachLoses(
            FindingType.GARBAGE_COLLECTION,
            seconds,
            "A %s spends %s of its time collecting garbage."
                .formatted(side.noun(), Quantity.percent(share)),
            "Give it a larger heap, or smaller buffers within its heap.");
  }

  /** Every record is written once in any case. The merge is what more spills add. */
  private Optional<Finding> spills() {
    double once =
        observed.reduces().mean(Counter.REDUCE_INPUT_RECORDS)
            * observed.run().reduces()
            / observed.mapCount();
    double merge = replay.maps().times().seconds(Phase.MERGE);
    double spills = replay.map().spills();
    boolean costly =
        spills > observed.settings().get(Setting.SORT_FACTOR)
            || merge >= LEAST_SHARE * tasks.mean(this::work);
    if (side != TaskType.MAP
        || once == 0
        || tasks.mean(Counter.SPILLED_RECORDS) < 1.5 * once
        || !costly) {
      return Optional.empty();
    }
    return eachLoses(
        FindingType.SPILLS,
        merge,
        "A map spills about %d times, and writes %s records to disk for each that a reducer gets."
            .formatted(
                Math.round(spills),
                Quantity.plain(Math.rint(10 * tasks.mean(Counter.SPILLED_RECORDS) / once) / 10)),
        "Raise %s, or give each map less input.".formatted(key(Setting.SORT_MB)));
  }

  private Optional<Finding> tiny() {
    double bytes = tasks.mean(this::input);
    double fixed = fixedShare() * tasks.mean(this::work);
    if (tasks.count() < LEAST_TINY_TASKS
        || (!inRecords && bytes >= TINY_BYTES)
        || tasks.mean(this::work) >= TINY_SECONDS
        || fixedShare() < 0.5) {
      return Optional.empty();
    }
    double worth =
        inRecords ? (tasks.mean(this::work) - fixed) / TINY_SECONDS : bytes / USUAL_BYTES;
    int needed = (int) Math.max(1, Math.ceil(worth * tasks.count()));
    return found(
        FindingType.TINY_TASKS,
        FixType.SETTING,
        (waves(tasks.count()) - waves(needed)) * fixed,
        (tasks.count() - needed) * fixed * containerGb,
        "%s read %s each, and spend most of their %s on start-up."
            .formatted(
                Quantity.count(tasks.count(), side.noun()),
                amount(bytes),
                Quantity.seconds(tasks.mean(this::work))),
        inRecords
            ? "Read the table in fewer ranges or regions."
            : side == TaskType.MAP
                ? "Use larger splits. Small files need a combining input format."
                : "Use fewer reducers.");
  }

  /** The job waits for a few long tasks while most of the cluster's capacity is free. */
  private Optional<Finding> huge() {
    double seconds = tasks.mean(this::work);
    // A shuffle that the bytes do not explain would be no shorter with more reducers.
    double waiting =
        side == TaskType.REDUCE && tasks.mean(this::input) < SMALL_FETCH_BYTES * observed.mapCount()
            ? lateShuffleSeconds()
            : 0;
    double divisible = seconds * (1 - fixedShare()) - waiting;
    double delay = divisible * (1 - tasks.count() / (double) capacity);
    if (2 * tasks.count() > capacity
        || seconds < Math.max(HUGE_SECONDS, 0.4 * observed.seconds())
        || !matters(delay)) {
      return Optional.empty();
    }
    return found(
        FindingType.HUGE_TASKS,
        FixType.SETTING,
        delay,
        null,
        "The job waits %s for %s of %s, although there is capacity for %d at once."
            .formatted(
                Quantity.seconds(seconds),
                Quantity.count(tasks.count(), side.noun()),
                amount(tasks.mean(this::input)),
                capacity),
        inRecords
            ? "Read the table in more ranges or regions, if its server can take that."
            : side == TaskType.MAP
                ? "Use smaller splits, if the input can be split."
                : "Use more reducers, if the output may be in several parts.");
  }

  /** Only as far as the safety limits and the scheduler would let it go. */
  private Optional<Finding> idleMemory() {
    double peakMb =
        Math.max(
                tasks.max(Counter.PHYSICAL_MEMORY_BYTES),
                tasks.max(Counter.PHYSICAL_MEMORY_BYTES_MAX))
            / MB;
    double containerMb = containerGb * 1024;
    boolean ownContainers =
        observed.run().generation() == Run.Generation.YARN
            && !observed.run().uber()
            && observed.run().conf() != null;
    OptionalDouble least = limits.leastContainerMb(side);
    if (!ownContainers
        || least.isEmpty()
        || !(cluster.capacity() instanceof Cluster.Containers yarn)) {
      return Optional.empty();
    }
    double neededMb = yarn.granted(least.getAsDouble());
    if (peakMb > containerMb / 2
        || containerMb - peakMb < LEAST_IDLE_MB
        || neededMb >= containerMb) {
      return Optional.empty();
    }
    return found(
        FindingType.IDLE_MEMORY,
        FixType.SETTING,
        null,
        (1 - neededMb / containerMb) * ContainerMemory.gbSeconds(observed.run(), tasks.all()),
        "No %s used more than %s of its %s container."
            .formatted(side.noun(), Quantity.bytes(peakMb * MB), Quantity.bytes(containerMb * MB)),
        "Lower %s, and the heap with it.".formatted(key(side.container())));
  }

  /** Fetching while the maps still run delays nothing. */
  private double lateShuffleSeconds() {
    return tasks
        .where(Attempt::hasShuffleMarks)
        .mean(
            task ->
                Math.max(0, task.shuffleFinishMs() - Math.max(task.startMs(), mapsEnd)) / 1000.0);
  }

  private Optional<Finding> slowShuffle() {
    double late = lateShuffleSeconds();
    if (side != TaskType.REDUCE || late < Math.max(10, 2 * LEAST_SHARE * observed.seconds())) {
      return Optional.empty();
    }
    return eachLoses(
        FindingType.SLOW_SHUFFLE,
        late,
        "A reducer fetches %s, and is still fetching for %s after the last map ends."
            .formatted(Quantity.bytes(tasks.mean(this::input)), Quantity.seconds(late)),
        tasks.mean(this::input) < SMALL_FETCH_BYTES * observed.mapCount()
            ? "Many small fetches take the time. Use fewer maps, or more parallel copies."
            : "Compress the maps' output, start the reducers earlier, or use more of them.");
  }

  private Optional<Finding> eachLoses(
      FindingType kind, double seconds, String detail, String remedy) {
    return found(
        kind,
        FixType.SETTING,
        seconds * waves(tasks.count()),
        seconds * tasks.count() * containerGb,
        detail,
        remedy);
  }

  private Optional<Finding> found(
      FindingType kind,
      FixType fixType,
      @Nullable Double seconds,
      @Nullable Double gbSeconds,
      String detail,
      String remedy) {
    return Optional.of(
        new Finding(
            kind,
            side.label(),
            fixType,
            seconds == null ? null : Math.min(seconds, phaseSeconds()),
            gbSeconds,
            detail,
            remedy));
  }

  /** How long the job waited for this side, which is the most that a fault of it can cost. */
  private double phaseSeconds() {
    long from = side == TaskType.MAP ? tasks.all().get(0).startMs() : mapsEnd;
    return Math.max(0, observed.sinceLaunch(tasks.lastFinishMs()) - observed.sinceLaunch(from));
  }

  private String amount(double input) {
    return inRecords ? String.format(Locale.ROOT, "%,.0f records", input) : Quantity.bytes(input);
  }

  private boolean matters(double delay) {
    return delay >= Math.max(LEAST_SECONDS, LEAST_SHARE * observed.seconds());
  }

  /** Of a task's time, what it would take with no data. */
  private double fixedShare() {
    PhaseTimes times = replay.tasks(side).times();
    return TimeBreakdown.startSeconds(observed, side, times) / times.total();
  }

  private double waves(int count) {
    return Math.ceil(count / (double) Math.max(1, replay.tasks(side).atOnce()));
  }

  /** Bytes, or records for a map that reads no files. */
  private double input(Attempt task) {
    return side == TaskType.MAP
        ? mapInput.applyAsDouble(task)
        : task.count(Counter.REDUCE_SHUFFLE_BYTES);
  }

  private double work(Attempt task) {
    return TaskConcurrency.workSeconds(task, mapsEnd);
  }

  private String key(Setting setting) {
    return setting.key(observed.run().generation());
  }

  private List<Attempt> without(Attempt one) {
    return tasks.all().stream().filter(task -> task.task() != one.task()).toList();
  }
}
