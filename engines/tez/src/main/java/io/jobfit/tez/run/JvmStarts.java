package io.jobfit.tez.run;

import io.jobfit.core.Medians;
import io.jobfit.dag.model.ExecutorSupply;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a new container costs each of a DAG's vertices. The time that a JVM takes to ask for its
 * first task is the measure of how fast the nodes load classes.
 */
final class JvmStarts {
  /** From one container's end to the launch of the next. */
  private static final long GRANT_MS = 300;

  /** From a container's launch to its first task, where no container shows it. */
  private static final long USUAL_LAUNCH_MS = 1200;

  /** A launch that takes longer waits for its files or for a task, which a later one need not. */
  private static final long LONGEST_LAUNCH_MS = 2500;

  // A new JVM slows its first task by about so many launches. Only a scan loads the file system's
  // client and the table's format.
  private static final double COLD_SCAN = 1.7;
  private static final double COLD_REDUCER = 0.75;

  /** A task that waits for nothing is on a core for at least this share of its time. */
  private static final double BUSY_SHARE = 0.8;

  private final Dag dag;
  private final int peak;

  /** When each container got its first task. */
  private final Map<Integer, Long> firstTasksMs;

  private final long runningMs;
  private final long usualLaunchMs;

  JvmStarts(Dag dag) {
    this.dag = dag;
    this.peak = ExecutorSupply.peak(dag.executors());
    List<Task> tasks = dag.stages().stream().flatMap(stage -> stage.tasks().stream()).toList();
    this.firstTasksMs =
        tasks.stream().collect(Collectors.toMap(Task::executor, Task::launchMs, Math::min));
    this.runningMs = firstTasksMs.values().stream().min(Long::compare).orElse(0L);
    // The first containers wait for their files, so only their quickest tell.
    this.usualLaunchMs =
        launchMs(tasks, runningMs, 0.5).or(() -> launchMs(tasks, 0, 0.1)).orElse(USUAL_LAUNCH_MS);
  }

  /** A quantile over the containers that were launched for these tasks after some time. */
  private Optional<Long> launchMs(List<Task> tasks, long afterMs, double quantile) {
    long[] waits =
        tasks.stream()
            .filter(task -> Objects.equals(firstTasksMs.get(task.executor()), task.launchMs()))
            .filter(task -> dag.executors().get(task.executor()).startMs() > afterMs)
            .mapToLong(task -> task.launchMs() - dag.executors().get(task.executor()).startMs())
            .filter(ms -> ms > 0)
            .sorted()
            .toArray();
    return waits.length == 0
        ? Optional.empty()
        : Optional.of(Math.min(LONGEST_LAUNCH_MS, waits[(int) (waits.length * quantile)]));
  }

  /** A JVM starts more slowly while its node is busy, so a vertex's own containers tell best. */
  private long launchMs(Stage stage) {
    return launchMs(stage.tasks(), runningMs, 0.5).orElse(usualLaunchMs);
  }

  /** What a slot loses when one of the vertex's tasks gets a new container. */
  double relaunchMs(Stage stage) {
    return unhidden(stage) * (GRANT_MS + launchMs(stage)) + coldMs(stage);
  }

  /** The part of that which is in the task's own time. */
  long coldMs(Stage stage) {
    double usualMs =
        launchMs(stage) * (stage.succeeded().shuffleReadBytes() > 0 ? COLD_REDUCER : COLD_SCAN);
    return Math.round(unhidden(stage) * Math.max(usualMs, warmUpShownMs(stage)));
  }

  /**
   * With reuse, the CPU time that a JVM's first task of the vertex takes beyond its next ones, as
   * to load a map join's table.
   */
  private static double warmUpShownMs(Stage stage) {
    Map<Integer, List<TaskTotals>> byJvm =
        stage.tasks().stream()
            .filter(Task::succeeded)
            .collect(
                Collectors.groupingBy(
                    Task::executor, Collectors.mapping(Task::metrics, Collectors.toList())));
    List<List<TaskTotals>> reused =
        byJvm.values().stream().filter(tasks -> tasks.size() > 1).toList();
    return reused.isEmpty()
        ? 0
        : Medians.of(
            reused,
            tasks -> {
              TaskTotals later = tasks.stream().skip(1).reduce(TaskTotals.NONE, TaskTotals::plus);
              // A larger first task is no warm-up.
              double size =
                  Math.max(
                      1.0 / later.count(), tasks.get(0).readBytes() / (later.readBytes() + 1.0));
              return tasks.get(0).cpuMs() - size * later.cpuMs();
            });
  }

  /**
   * Tasks that queue for containers and still wait for the disks go faster while others start,
   * which hides part of the start.
   */
  private double unhidden(Stage stage) {
    TaskTotals all = stage.succeeded();
    return all.count() <= peak || all.cpuMs() == 0
        ? 1
        : Math.min(
            1, all.cpuMs() / (BUSY_SHARE * Math.max(1, all.durationMs() - all.fetchWaitMs())));
  }
}
