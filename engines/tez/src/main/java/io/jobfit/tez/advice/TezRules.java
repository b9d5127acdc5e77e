package io.jobfit.tez.advice;

import static io.jobfit.tez.run.TezSetting.BYTES_PER_REDUCER;
import static io.jobfit.tez.run.TezSetting.CONTAINER_MB;
import static io.jobfit.tez.run.TezSetting.JAVA_OPTIONS;
import static io.jobfit.tez.run.TezSetting.MAP_JOIN_BYTES;
import static io.jobfit.tez.run.TezSetting.MAX_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.MAX_REDUCERS;
import static io.jobfit.tez.run.TezSetting.MIN_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.REUSE;
import static io.jobfit.tez.run.TezSetting.SORT_MB;
import static io.jobfit.tez.run.TezSetting.UNORDERED_MB;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.core.text.Quantity;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.SearchValues;
import io.jobfit.dag.engine.Submission;
import io.jobfit.dag.engine.TuningRules;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.dag.run.Stage;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is tried for one query, and the limits on it. These are hard constraints, not penalties. */
public final class TezRules implements TuningRules {
  private static final long MB = 1 << 20;
  private static final List<Long> CONTAINERS_MB =
      List.of(
          512L, 640L, 768L, 1024L, 1280L, 1536L, 2048L, 2560L, 3072L, 4096L, 5120L, 6144L, 8192L,
          12_288L, 16_384L, 24_576L);
  private static final List<Long> SORT_BUFFERS_MB = List.of(100L, 256L, 512L, 1024L);
  private static final List<Long> GROUPS_MB = List.of(16L, 50L, 128L, 256L, 512L, 1024L);
  private static final List<Long> REDUCERS_MB = List.of(32L, 64L, 128L, 256L);

  private final TezRun baseline;
  private final List<TezRun> family;
  private final Policy policy;
  private final ContainerLimits memory;

  public TezRules(TezRun baseline, List<TezRun> family, Policy policy) {
    this.baseline = baseline;
    this.family = family;
    this.policy = policy;
    this.memory = new ContainerLimits(baseline, family, policy.memoryHeadroom());
  }

  private static TezSettings of(DagJob.Variant variant) {
    return (TezSettings) variant.submission();
  }

  /** No task is made larger than the defaults of Hive and Tez would make it. */
  @Override
  public List<SearchDimension<Overrides>> searchSpace(DagJob job) {
    TezSettings now = of(job.start());
    return List.of(
        SearchValues.dimension(
            List.of(now.reuses(), true).stream().distinct().toList(),
            now.reuses(),
            (on, soFar) -> soFar.with(REUSE.key(), on.toString()),
            SearchDimension.Role.PLAIN),
        sizes(
            now,
            MIN_GROUP_BYTES,
            GROUPS_MB.stream().map(mb -> mb * MB),
            SearchDimension.Role.PLAIN),
        sizes(
            now,
            MAX_GROUP_BYTES,
            GROUPS_MB.stream().map(mb -> mb * MB),
            SearchDimension.Role.PLAIN),
        sizes(
            now,
            BYTES_PER_REDUCER,
            REDUCERS_MB.stream().map(mb -> mb * 1_000_000),
            SearchDimension.Role.PLAIN),
        sizes(now, SORT_MB, SORT_BUFFERS_MB.stream(), SearchDimension.Role.BUFFER),
        SearchValues.dimension(
            withPresent(
                CONTAINERS_MB.stream()
                    .map(mb -> (long) now.granted((double) mb))
                    .filter(mb -> mb < now.containerMb()),
                now.containerMb()),
            (long) now.containerMb(),
            (mb, soFar) -> soFar.with(now.sizedTo(mb.intValue())),
            SearchDimension.Role.MEMORY));
  }

  private static SearchDimension<Overrides> sizes(
      TezSettings now, TezSetting setting, Stream<Long> values, SearchDimension.Role role) {
    return SearchValues.dimension(
        withPresent(values, now.get(setting)),
        now.get(setting),
        (value, soFar) -> soFar.with(setting.key(), value.toString()),
        role);
  }

  private static List<Long> withPresent(Stream<Long> values, long present) {
    return Stream.concat(values, Stream.of(present)).distinct().sorted().toList();
  }

  /**
   * Tez refuses bounds that cross, and a smaller heap needs smaller buffers. A map join's threshold
   * stays, since the plan would change.
   */
  @Override
  public Overrides complete(DagJob job, Overrides chosen) {
    TezSettings now = of(job.start());
    TezSettings after = now.with(chosen);
    Overrides values = chosen;
    if (after.get(MIN_GROUP_BYTES) > after.get(MAX_GROUP_BYTES)
        && chosen.has(MIN_GROUP_BYTES.key()) != chosen.has(MAX_GROUP_BYTES.key())) {
      values =
          chosen.has(MIN_GROUP_BYTES.key())
              ? values.with(MAX_GROUP_BYTES.key(), after.text(MIN_GROUP_BYTES))
              : values.with(MIN_GROUP_BYTES.key(), after.text(MAX_GROUP_BYTES));
    }
    if (after.heapMb() < now.heapMb() && !ContainerLimits.holdsBuffers(after)) {
      values = atMost(values, after, UNORDERED_MB, (long) (after.heapMb() / 10));
      values =
          baseline.has(QueryTrait.MAP_JOIN)
              ? values
              : atMost(values, after, MAP_JOIN_BYTES, ((long) (after.heapMb() / 3)) * MB);
    }
    return values;
  }

  private static Overrides atMost(
      Overrides values, TezSettings settings, TezSetting setting, long most) {
    return settings.get(setting) > most && !values.has(setting.key())
        ? values.with(setting.key(), Long.toString(most))
        : values;
  }

  /** Why no DAG could run so, on any cluster. */
  public static Optional<String> objection(TezSettings settings) {
    if (settings.get(MIN_GROUP_BYTES) > settings.get(MAX_GROUP_BYTES)) {
      return Optional.of(
          "Tez refuses a %s above %s.".formatted(MIN_GROUP_BYTES.key(), MAX_GROUP_BYTES.key()));
    }
    if (settings.heapMb() > settings.containerMb()) {
      return Optional.of(
          "A heap of %.0f MB does not fit a container of %d MB. Set %s too."
              .formatted(settings.heapMb(), settings.containerMb(), JAVA_OPTIONS.key()));
    }
    return settings.get(SORT_MB) >= settings.heapMb()
        ? Optional.of(
            "Tez refuses a sort buffer of %d MB in a heap of %.0f MB."
                .formatted(settings.get(SORT_MB), settings.heapMb()))
        : Optional.empty();
  }

  @Override
  public Optional<String> objection(DagJob job, Submission submission) {
    if (job.conditions().limits() && job.conditions().pool().fitting(submission) < 1) {
      return Optional.of(
          "No container of %d MB fits beside its master.".formatted(submission.containerMb()));
    }
    // What has run can run.
    return objection((TezSettings) submission)
        .filter(why -> !objection(baseline.submission()).equals(Optional.of(why)));
  }

  @Override
  public Optional<String> breach(DagJob job, DagJob.Variant changed) {
    DagForecast before = job.start().forecast();
    DagForecast after = changed.forecast();
    if (after.peakExecutors()
        > Math.max(before.peakExecutors(), job.conditions().pool().fitting(changed.submission()))) {
      return Optional.of("The cluster is not known to have capacity for these containers.");
    }
    if (of(changed).get(BYTES_PER_REDUCER) != of(job.start()).get(BYTES_PER_REDUCER)) {
      Optional<String> fixedCount = whyKeepReducers(baseline);
      if (fixedCount.isPresent()) {
        return fixedCount;
      }
    }
    if (after.spillBytes() > before.spillBytes() * 1.01) {
      return Optional.of("Its tasks would spill more.");
    }
    boolean ranOut = memory.ranOut() || family.stream().anyMatch(run -> run.suffered(Failure.DISK));
    if (ranOut
        && IntStream.range(0, after.stages().size())
            .anyMatch(i -> after.stages().get(i).tasks() < before.stages().get(i).tasks())) {
      return Optional.of("It has run out of memory or disk, so its tasks get no more data.");
    }
    if (memory.ranOut() && of(changed).reuses() && !of(job.start()).reuses()) {
      return Optional.of("It has run out of memory, so each task keeps a new JVM.");
    }
    return memory.breach(of(job.start()), of(changed), job.conditions().inputScale());
  }

  /**
   * Smaller containers get smaller groups of splits, which alters a sample but adds no partition to
   * a task.
   */
  @Override
  public Set<TezRisk> needs(DagJob job, DagJob.Variant changed) {
    boolean otherTasks =
        !changed.settings().partitions().equals(job.start().settings().partitions());
    return needs(of(job.start()), changed.values(), otherTasks);
  }

  Set<TezRisk> needs(TezSettings now, Overrides values, boolean otherTasks) {
    Set<TezRisk> needs = EnumSet.noneOf(TezRisk.class);
    TezSettings after = now.with(values);
    boolean otherContainer = after.containerMb() != now.containerMb();
    if (!baseline.has(QueryTrait.OWN_SETTINGS_SHOWN)
        && values.byKey().entrySet().stream()
            .anyMatch(
                one ->
                    !TezSetting.needsNewSession(one.getKey())
                        && !now.has(one.getKey(), one.getValue()))) {
      needs.add(TezRisk.UNSEEN_SETTINGS_CHANGE);
    }
    if (otherTasks && family.stream().anyMatch(run -> run.has(QueryTrait.DYNAMIC_PARTITIONS))) {
      needs.add(TezRisk.DYNAMIC_PARTITION_CHANGE);
    }
    if ((otherTasks || otherContainer)
        && (baseline.has(QueryTrait.SAMPLES) || baseline.has(QueryTrait.STARTS_PROCESSES))) {
      needs.add(TezRisk.SAMPLED_TASK_CHANGE);
    }
    boolean lessMemory =
        after.heapMb() < baseline.submission().heapMb()
            || after.containerMb() < baseline.submission().containerMb();
    if (lessMemory
        && family.stream()
            .anyMatch(
                run ->
                    run.failure().mayHideLackOfMemory()
                        || run.causes().stream().anyMatch(Failure::mayHideLackOfMemory))) {
      needs.add(TezRisk.LESS_MEMORY_AFTER_FAILURE);
    }
    return needs;
  }

  @Override
  public boolean locks(String key) {
    return TezSetting.withKey(key).filter(setting -> policy.locks(setting, baseline)).isPresent();
  }

  @Override
  public String reason(DagJob job, DagJob.Variant changed, String key) {
    TezSettings after = of(changed);
    return switch (TezSetting.withKey(key).orElseThrow()) {
      case CONTAINER_MB ->
          "Its tasks had at most %s of heap, garbage included. With a sort buffer of %d MB they need about %s, and get %s."
              .formatted(
                  mb(memory.peakMb()),
                  after.get(SORT_MB),
                  mb(memory.usedMb(after)),
                  mb(after.heapMb()));
      case JAVA_OPTIONS -> "The heap follows the container, and the other options stay.";
      case SORT_MB ->
          job.start().forecast().spillBytes() > changed.forecast().spillBytes()
              ? "Its tasks spill %s, and would spill %s."
                  .formatted(
                      Quantity.bytes(job.start().forecast().spillBytes()),
                      Quantity.bytes(changed.forecast().spillBytes()))
              : "No task sorts more than %s, none would spill more, and Tez takes the whole buffer from the heap."
                  .formatted(
                      Quantity.bytes((double) baseline.dag().succeeded().peakExecutionBytes()));
      case UNORDERED_MB -> "The buffers must fit the smaller heap.";
      case MAP_JOIN_BYTES ->
          "It has no map join, and one that Hive planned later would have to fit the smaller heap.";
      case MIN_GROUP_BYTES, MAX_GROUP_BYTES ->
          tasks(job, changed, Stage.Partitioning.FILE_SPLITS, "Its scans");
      case BYTES_PER_REDUCER, MAX_REDUCERS ->
          tasks(
              job, changed, Stage.Partitioning.SHUFFLE_SETTING, "The reducers that Hive estimates");
      case REUSE ->
          "Each of its %s starts a JVM, which takes up to %s. This needs a new session: give it with --hiveconf, or in tez-site.xml."
              .formatted(
                  Quantity.count(baseline.tasks(), "task"),
                  Quantity.seconds(
                      Collections.max(baseline.observed().relaunchMs().values()) / 1000));
    };
  }

  private static String mb(double mb) {
    return Quantity.bytes(mb * MB);
  }

  private static String tasks(
      DagJob job, DagJob.Variant changed, Stage.Partitioning kind, String which) {
    ToLongFunction<DagJob.Variant> count =
        run ->
            run.forecast().stages().stream()
                .filter(stage -> stage.stage().partitioning() == kind)
                .mapToLong(StageForecast::tasks)
                .sum();
    return "%s are %s, with at most %s at once. They would be about %d."
        .formatted(
            which,
            Quantity.count(count.applyAsLong(job.start()), "task"),
            Quantity.count(job.start().forecast().peakExecutors(), "container"),
            count.applyAsLong(changed));
  }

  /** The defaults of Hive and Tez. */
  @Override
  public List<Overrides> rulesOfThumb(DagJob job) {
    return Stream.of(REUSE, MAX_GROUP_BYTES, MIN_GROUP_BYTES, BYTES_PER_REDUCER)
        .filter(setting -> !of(job.start()).has(setting.key(), setting.byDefault()))
        .map(setting -> Overrides.NONE.with(setting.key(), setting.byDefault()))
        .toList();
  }

  @Override
  public List<String> notes() {
    return Stream.concat(
            memory
                .whyKeep()
                .map(why -> "Its container is not made smaller, since " + why + ".")
                .stream(),
            assumptions(baseline).stream())
        .toList();
  }

  /**
   * A count that only seems to be fixed would change with the others, by more than is predicted.
   */
  public static Optional<String> whyKeepReducers(TezRun run) {
    return run.dag().stages().stream()
        .filter(
            stage ->
                stage.partitions() > 1
                    && stage.succeeded().shuffleReadBytes() > 0
                    && stage.partitioning() != Stage.Partitioning.SHUFFLE_SETTING)
        .findFirst()
        .map(
            stage ->
                "%s keeps its %d tasks, which a table's buckets or mapreduce.job.reduces may fix."
                    .formatted(stage.name(), stage.partitions()));
  }

  /** What the reader of anything that starts from this run should know. */
  public static List<String> assumptions(TezRun run) {
    return run.has(QueryTrait.OWN_SETTINGS_SHOWN)
        ? List.of()
        : List.of(
            "It is taken to have the settings that its session started with. A later SET shows only"
                + " with "
                + TezSettings.SHOW_SETTINGS
                + "=true.");
  }
}
