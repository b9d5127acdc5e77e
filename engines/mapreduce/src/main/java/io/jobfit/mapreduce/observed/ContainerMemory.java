package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The containers that a run's tasks really had, by its counters. A Hadoop 1 slot counts as 1 GB.
 */
public final class ContainerMemory {
  private ContainerMemory() {}

  /** A task's container as the counters show it, or 0. Early Hadoop 2 counts the request. */
  public static int grantedMb(Run run, TaskType side) {
    Long mbMillis = counter(run, "MB_MILLIS_", side);
    Long millis = counter(run, "MILLIS_", side);
    double mb = mbMillis == null || millis == null ? 0 : mbMillis / (double) millis;
    return run.uber() || !(mb >= 1 && mb <= Cluster.MOST_CONTAINER_MB) ? 0 : (int) Math.round(mb);
  }

  /** Whether the counters or the configuration tell the size of its containers. */
  public static boolean isKnown(Run run) {
    return run.generation() == Run.Generation.HADOOP_1
        || run.conf() != null
        || counter(run, "MB_MILLIS_", TaskType.MAP) != null;
  }

  /** With its application master, which runs all the tasks of a job in uber mode. */
  public static double gbSecondsWithMaster(Run run) {
    return (run.uber() ? 0 : gbSeconds(run))
        + masterSeconds(run) * ClusterInference.grantedMasterMb(run) / 1024;
  }

  /**
   * Of its tasks, by the counters or else the configuration, and one for its application master.
   */
  public static double vcoreSeconds(Run run) {
    double sum = masterSeconds(run);
    for (TaskType side : run.uber() ? List.<TaskType>of() : List.of(TaskType.values())) {
      Long counted = counter(run, "VCORES_MILLIS_", side);
      sum +=
          counted != null && counted > 0
              ? counted / 1000.0
              : Math.max(
                      1,
                      Observation.confOf(run)
                          .number(1, "mapreduce." + side.label() + ".cpu.vcores"))
                  * run.attempts().stream()
                      .filter(task -> task.timed() && sideOf(task) == side)
                      .mapToDouble(Attempt::seconds)
                      .sum();
    }
    return sum;
  }

  /** From the launch to the last time in its history. Hadoop 1 has no master. */
  private static double masterSeconds(Run run) {
    Long launch = run.launchMs();
    if (launch == null || run.generation() == Run.Generation.HADOOP_1) {
      return 0;
    }
    long end =
        Objects.requireNonNullElseGet(
            run.finishMs(),
            () -> run.attempts().stream().mapToLong(Attempt::finishMs).max().orElse(0));
    return Math.max(0, end - launch) / 1000.0;
  }

  /** Of all of a run's attempts, without its application master. */
  public static double gbSeconds(Run run) {
    double sum = 0;
    for (TaskType side : TaskType.values()) {
      Long mbMillis = counter(run, "MB_MILLIS_", side);
      sum +=
          mbMillis != null && mbMillis > 0
              ? mbMillis / 1024.0 / 1000
              : gbSeconds(
                  run, run.attempts().stream().filter(task -> sideOf(task) == side).toList());
    }
    return sum;
  }

  public static double gbSeconds(Run run, List<Attempt> attempts) {
    if (attempts.isEmpty()) {
      return 0;
    }
    double map = containerGb(run, TaskType.MAP);
    double reduce = containerGb(run, TaskType.REDUCE);
    return attempts.stream()
        .filter(Attempt::timed)
        .mapToDouble(task -> task.seconds() * (sideOf(task) == TaskType.MAP ? map : reduce))
        .sum();
  }

  public static double containerGb(Run run, TaskType side) {
    if (run.generation() == Run.Generation.HADOOP_1) {
      return 1;
    }
    int granted = grantedMb(run, side);
    return (granted > 0 ? granted : run.settings().containerMb(side)) / 1024;
  }

  private static TaskType sideOf(Attempt task) {
    return task.kind() == Attempt.Kind.REDUCE ? TaskType.REDUCE : TaskType.MAP;
  }

  private static @Nullable Long counter(Run run, String prefix, TaskType side) {
    return run.counters().total().get(prefix + (side == TaskType.MAP ? "MAPS" : "REDUCES"));
  }
}
