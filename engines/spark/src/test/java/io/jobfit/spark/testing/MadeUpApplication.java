package io.jobfit.spark.testing;

import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.RunHeader;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A generated run: 20 s on the driver, and then stages of equal tasks, one after another. Each
 * executor has a node.
 */
public final class MadeUpApplication {
  public Master master = Master.YARN;
  public ApplicationKind kind = ApplicationKind.BATCH;
  public String family = "etl-1";
  public int day;
  public int executors = 2;
  public int cores = 2;
  public Long peakHeapMb;
  public Long peakRssMb;
  public Long driverPeakMb;
  public Long cachedMb;
  public double gcShare;
  public Failure failure = Failure.NONE;
  public final Set<Failure> causes = new HashSet<>();
  public final Set<Trait> traits = new HashSet<>(Set.of(Trait.SQL, Trait.FILE_SOURCE_SCAN));
  private final Map<String, String> values = new HashMap<>(Map.of("spark.executor.memory", "4g"));
  private final Map<String, SparkSettings.Source> sources = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();

  private record Step(
      Stage.Partitioning partitioning, int tasks, long taskMs, long taskBytes, boolean writes) {}

  /** Ten executors of 8 GB, of which the four tasks of 100 s use two, and 600 MB in each. */
  public static MadeUpApplication wasteful() {
    MadeUpApplication application =
        new MadeUpApplication()
            .set("spark.executor.memory", "8g")
            .stage(Stage.Partitioning.FIXED, 4, 100_000, 128 << 20);
    application.executors = 10;
    application.peakHeapMb = 600L;
    return application;
  }

  public MadeUpApplication set(String key, String value) {
    values.put(key, value);
    return this;
  }

  public MadeUpApplication set(String key, String value, SparkSettings.Source source) {
    sources.put(key, source);
    return set(key, value);
  }

  public MadeUpApplication stage(
      Stage.Partitioning partitioning, int tasks, long taskMs, long taskBytes) {
    steps.add(new Step(partitioning, tasks, taskMs, taskBytes, false));
    return this;
  }

  /** The last stage so far. */
  public MadeUpApplication writing() {
    Step last = steps.remove(steps.size() - 1);
    steps.add(new Step(last.partitioning(), last.tasks(), last.taskMs(), last.taskBytes(), true));
    traits.add(Trait.WRITES_FILES);
    return this;
  }

  public SparkRun run() {
    Map<String, String> all = new HashMap<>(values);
    all.putIfAbsent("spark.executor.cores", "" + cores);
    if (!all.containsKey("spark.dynamicAllocation.enabled")) {
      all.put(
          master.takesTotalCores() ? "spark.cores.max" : "spark.executor.instances",
          "" + executors * (master.takesTotalCores() ? cores : 1));
    }
    SparkSettings settings = new SparkSettings("3.5.1", false, all, sources);
    List<Stage> stages = new ArrayList<>();
    long nowMs = 20_000;
    for (Step step : steps) {
      stages.add(stage(step, stages.size(), nowMs));
      nowMs = stages.get(stages.size() - 1).finishMs();
    }
    long endMs = nowMs;
    int mb = master == Master.LOCAL ? settings.driverContainerMb() : settings.executorContainerMb();
    List<Executor> jvms =
        IntStream.range(0, executors)
            .mapToObj(
                i ->
                    new Executor(
                        "e" + i, "h" + i, cores, mb, 0, endMs, failure, 1, bytes(peakHeapMb), null))
            .toList();
    List<Cache> caches =
        cachedMb == null
            ? List.of()
            : List.of(
                new Cache(
                    1, steps.get(0).tasks(), false, bytes(cachedMb), steps.get(0).tasks(), 0));
    return new SparkRun(
        new RunHeader(
            "c",
            family + "-app-" + day,
            family,
            "ann",
            "q",
            family,
            Submitter.SPARK,
            failure == Failure.NONE ? RunStatus.SUCCEEDED : RunStatus.FAILED,
            failure,
            causes,
            null,
            1_700_000_000_000L + day * 86_400_000L,
            true),
        "k",
        kind,
        master,
        false,
        settings,
        traits,
        bytes(driverPeakMb),
        bytes(peakRssMb),
        new Dag(endMs, stages, jvms, caches));
  }

  private Stage stage(Step step, int id, long submitMs) {
    long scanned = step.partitioning() == Stage.Partitioning.SHUFFLE_SETTING ? 0 : step.taskBytes();
    TaskTotals each =
        new TaskTotals(
            1,
            step.taskMs(),
            step.taskMs(),
            0,
            (long) (gcShare * step.taskMs()),
            0,
            0,
            scanned,
            1,
            step.taskBytes() - scanned,
            0,
            0,
            step.writes() ? 1000 : 0,
            0,
            0,
            0);
    List<Task> tasks = new ArrayList<>();
    for (int i = 0; i < step.tasks(); i++) {
      tasks.add(
          new Task(
              i,
              i % executors,
              submitMs + step.taskMs() * (i / (cores * executors)),
              1,
              true,
              false,
              Failure.NONE,
              each));
    }
    return new Stage(
        id,
        0,
        "step " + id,
        "step",
        0,
        List.of(),
        submitMs,
        tasks.get(step.tasks() - 1).finishMs(),
        Stage.Status.SUCCEEDED,
        step.partitioning(),
        step.tasks(),
        tasks.stream().map(Task::metrics).reduce(TaskTotals.NONE, TaskTotals::plus),
        TaskTotals.NONE,
        tasks,
        cachedMb == null ? List.of() : List.of(1),
        null);
  }

  private static Long bytes(Long mb) {
    return mb == null ? null : Long.valueOf(mb << 20);
  }
}
