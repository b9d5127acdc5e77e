package io.jobfit.spark.events;

import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An application's executors as they come and go. */
final class Executors {
  private static final String DRIVER = "driver";
  private static final int MOST_CORES = 1 << 16;

  private static final class Draft {
    final String id;
    final int number;
    String host = "";
    int cores;
    int profile;
    long addedMs;
    long firstSeenMs = Long.MAX_VALUE;
    long removedMs;
    long blocksRemovedMs;
    long lastFinishMs;
    Failure loss = Failure.NONE;
    long busyMs;
    long heapBytes;
    long storageBytes;
    long rssBytes;

    Draft(String id, int number) {
      this.id = id;
      this.number = number;
    }

    long startMs() {
      return addedMs > 0 ? addedMs : firstSeenMs;
    }

    /** One that was only removed never registered. */
    boolean counts() {
      return id.equals(DRIVER) ? addedMs > 0 || lastFinishMs > 0 : startMs() < Long.MAX_VALUE;
    }

    void measured(long heap, long storage, long rss) {
      heapBytes = Math.max(heapBytes, heap);
      storageBytes = Math.max(storageBytes, storage);
      rssBytes = Math.max(rssBytes, rss);
    }
  }

  private final Map<String, Draft> drafts = new LinkedHashMap<>();
  private final Map<Integer, EventFields> profiles = new HashMap<>();
  private int liveCores;

  private Draft draft(String id) {
    // Early versions have two other names for the driver.
    String name = id.equals("<driver>") || id.equals("localhost") ? DRIVER : id;
    return drafts.computeIfAbsent(name, unused -> new Draft(name, drafts.size()));
  }

  void profileAdded(EventFields event) {
    profiles.put(event.count("Resource Profile Id"), event);
  }

  void added(EventFields event) {
    Draft executor = draft(event.text("Executor ID"));
    EventFields info = event.object("Executor Info");
    if (executor.addedMs == 0) {
      executor.addedMs = event.number("Timestamp");
      executor.host = info.text("Host");
      executor.cores = Math.min(MOST_CORES, info.count("Total Cores"));
      executor.profile = info.count("Resource Profile Id");
      liveCores += executor.cores;
    }
  }

  /** Spark may tell of one removal twice. Returns why the executor was lost. */
  Failure removed(EventFields event) {
    Draft executor = draft(event.text("Executor ID"));
    if (executor.removedMs == 0) {
      executor.removedMs = event.number("Timestamp");
      executor.loss = Causes.ofExecutor(event.text("Removed Reason"));
      liveCores -= executor.cores;
    }
    return executor.loss;
  }

  /** A block manager's events stand in for its executor's, where those were dropped. */
  void blockManagerAdded(EventFields event) {
    EventFields manager = event.object("Block Manager ID");
    seen(manager.text("Executor ID"), manager.text("Host"), event.number("Timestamp"))
            .blocksRemovedMs =
        0;
  }

  void blockManagerRemoved(EventFields event) {
    draft(event.object("Block Manager ID").text("Executor ID")).blocksRemovedMs =
        event.number("Timestamp");
  }

  private Draft seen(String id, String host, long timeMs) {
    Draft executor = draft(id);
    executor.firstSeenMs = Math.min(executor.firstSeenMs, timeMs);
    if (executor.host.isEmpty()) {
      executor.host = host;
    }
    return executor;
  }

  void measured(EventFields event) {
    EventFields peaks = event.object("Executor Metrics");
    draft(event.text("Executor ID"))
        .measured(
            peaks.number("JVMHeapMemory"),
            peaks.number("OnHeapStorageMemory"),
            peaks.number("ProcessTreeJVMRSSMemory")
                + peaks.number("ProcessTreePythonRSSMemory")
                + peaks.number("ProcessTreeOtherRSSMemory"));
  }

  /** Returns the executor's number. */
  int ran(TaskEnd task, long durationMs) {
    Draft executor = seen(task.executor, task.host, task.launchMs);
    executor.busyMs += durationMs;
    executor.lastFinishMs = Math.max(executor.lastFinishMs, task.launchMs + durationMs);
    executor.measured(task.heapBytes, task.storageBytes, task.rssBytes);
    return executor.number;
  }

  int liveCores() {
    return liveCores;
  }

  boolean haveOwnProfiles() {
    return drafts.values().stream().anyMatch(executor -> executor.profile != 0);
  }

  @Nullable Long driverPeakHeapBytes() {
    return ifMeasured(draft(DRIVER).heapBytes);
  }

  @Nullable Long peakRssBytes() {
    return ifMeasured(inOrder().stream().mapToLong(executor -> executor.rssBytes).max().orElse(0));
  }

  private static @Nullable Long ifMeasured(long bytes) {
    return bytes > 0 ? Long.valueOf(bytes) : null;
  }

  private List<Draft> inOrder() {
    return drafts.values().stream()
        .filter(Draft::counts)
        .sorted(Comparator.comparingLong(Draft::startMs))
        .toList();
  }

  /** From an executor's number to its place in what {@link #build} gives. */
  IntUnaryOperator positions() {
    int[] positions = new int[drafts.size()];
    List<Draft> ordered = inOrder();
    for (int i = 0; i < ordered.size(); i++) {
      positions[ordered.get(i).number] = i;
    }
    return number -> positions[number];
  }

  /**
   * @param settings null if they are not known
   */
  List<Executor> build(Span span, @Nullable SparkSettings settings, List<Stage> stages) {
    List<Executor> executors = new ArrayList<>();
    Map<Integer, Integer> containers = new HashMap<>();
    for (Draft executor : inOrder()) {
      EventFields profile =
          executor.profile == 0
              ? EventFields.NONE
              : profiles.getOrDefault(executor.profile, EventFields.NONE);
      long cpus = profile.object("Task Resource Requests").object("cpus").number("Amount");
      if (cpus <= 0) {
        cpus = settings == null ? 1 : Math.max(1, (long) settings.get(SparkSetting.TASK_CPUS));
      }
      long endMs =
          executor.removedMs > 0
              ? executor.removedMs
              : executor.blocksRemovedMs > 0
                  ? Math.max(executor.blocksRemovedMs, executor.lastFinishMs)
                  : span.endMs();
      executors.add(
          new Executor(
              Application.masked(executor.id),
              Application.masked(executor.host),
              (int)
                  Math.max(
                      1,
                      executor.cores > 0
                          ? executor.cores / cpus
                          : mostAtOnce(executors.size(), stages)),
              settings == null
                  ? null
                  : executor.id.equals(DRIVER)
                      ? Integer.valueOf(settings.driverContainerMb())
                      : containers.computeIfAbsent(
                          executor.profile, unused -> containerMb(settings, profile)),
              span.since(executor.startMs()),
              span.since(Math.max(executor.startMs(), endMs)),
              executor.loss,
              executor.busyMs,
              ifMeasured(executor.heapBytes),
              executor.heapBytes > 0 ? Long.valueOf(executor.storageBytes) : null));
    }
    return executors;
  }

  private static int containerMb(SparkSettings settings, EventFields profile) {
    Map<String, String> own = new HashMap<>();
    Map.of(
            "memory", SparkSetting.EXECUTOR_MEMORY,
            "memoryOverhead", SparkSetting.EXECUTOR_OVERHEAD,
            "offHeap", SparkSetting.OFF_HEAP_SIZE,
            "pyspark.memory", SparkSetting.PYSPARK_MEMORY)
        .forEach(
            (resource, setting) -> {
              EventFields request = profile.object("Executor Resource Requests").object(resource);
              if (request.has("Amount")) {
                own.put(setting.key(), request.number("Amount") + "m");
              }
            });
    return settings.with(own).executorContainerMb();
  }

  /**
   * For an executor whose cores the log lacks. A task's successor may launch just before its end is
   * noted.
   */
  private static int mostAtOnce(int position, List<Stage> stages) {
    Map<Long, Integer> changes = new TreeMap<>();
    for (Stage stage : stages) {
      for (Task task : stage.tasks()) {
        if (task.executor() == position) {
          changes.merge(task.launchMs(), 1, Integer::sum);
          changes.merge(
              task.launchMs() + Math.min(task.metrics().runMs(), task.metrics().durationMs()),
              -1,
              Integer::sum);
        }
      }
    }
    int running = 0;
    int most = 0;
    for (int change : changes.values()) {
      running += change;
      most = Math.max(most, running);
    }
    return most;
  }
}
