package io.jobfit.dag.findings;

import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** When a run had slots, and when it had stages to run on them. Times are those of {@link Dag}. */
final class Occupancy {
  /** A fault is reported if it costs this share of the run's time, and so many seconds. */
  private static final double LEAST_SHARE = 0.05;

  private static final double LEAST_SECONDS = 1;

  /** A time with no stage running. The next stage is null at the run's end. */
  record Gap(long fromMs, long toMs, @Nullable Stage next) {
    double seconds() {
      return (toMs - fromMs) / 1000.0;
    }
  }

  private final Dag dag;
  private final List<Gap> gaps = new ArrayList<>();
  private final long startupMs;

  Occupancy(Dag dag) {
    this.dag = dag;
    this.startupMs =
        LongStream.concat(
                dag.stages().stream().mapToLong(Stage::submitMs),
                dag.executors().stream().mapToLong(Executor::startMs))
            .min()
            .orElse(0);
    long busyUntil = startupMs;
    for (Stage stage :
        dag.stages().stream().sorted(Comparator.comparingLong(Stage::submitMs)).toList()) {
      if (stage.submitMs() > busyUntil) {
        gaps.add(new Gap(busyUntil, stage.submitMs(), stage));
      }
      busyUntil = Math.max(busyUntil, stage.finishMs());
    }
    if (dag.durationMs() > busyUntil) {
      gaps.add(new Gap(busyUntil, dag.durationMs(), null));
    }
  }

  double runSeconds() {
    return dag.durationMs() / 1000.0;
  }

  /** Until the first stage or the first executor. */
  double startupSeconds() {
    return startupMs / 1000.0;
  }

  /** After the start-up. */
  List<Gap> gaps() {
    return gaps;
  }

  double driverSeconds() {
    return gaps.stream().mapToDouble(Gap::seconds).sum();
  }

  /** While any stage runs. */
  double stageSeconds() {
    return runSeconds() - startupSeconds() - driverSeconds();
  }

  boolean matters(double seconds) {
    return seconds >= Math.max(LEAST_SECONDS, LEAST_SHARE * runSeconds());
  }

  double slotSeconds(long fromMs, long toMs) {
    double slotMs = 0;
    for (Executor executor : dag.executors()) {
      long alive = Math.min(toMs, executor.endMs()) - Math.max(fromMs, executor.startMs());
      slotMs += (double) executor.slots() * Math.max(0, alive);
    }
    return slotMs / 1000;
  }

  /** The mean number of slots from the stage's first task to its end, and at least 1. */
  double slots(Stage stage) {
    long from = firstLaunchMs(stage);
    long to = Math.max(from + 1, stage.finishMs());
    return Math.max(1, slotSeconds(from, to) * 1000 / (double) (to - from));
  }

  /** How many of those its tasks could use. */
  double slotsUsed(Stage stage) {
    return Math.max(1, Math.min(stage.partitions(), slots(stage)));
  }

  /** The share of a stage's time in which no other stage ran. */
  double shareAlone(Stage stage) {
    long shared = 0;
    long until = stage.submitMs();
    for (Stage other : dag.stages()) {
      long to = Math.min(other.finishMs(), stage.finishMs());
      long from = Math.max(until, other.submitMs());
      if (to > from && !(other.id() == stage.id() && other.attempt() == stage.attempt())) {
        shared += to - from;
        until = to;
      }
    }
    return 1 - shared / (double) Math.max(1, stage.finishMs() - stage.submitMs());
  }

  /** From its first task, so without the wait for a slot. */
  static double seconds(Stage stage) {
    return (stage.finishMs() - firstLaunchMs(stage)) / 1000.0;
  }

  /** Null if the log does not show the containers' size. */
  @Nullable Double gbSeconds(double slotSeconds) {
    return dag.executors().stream()
        .filter(executor -> executor.containerMb() != null && executor.slots() > 0)
        .findFirst()
        .map(
            executor ->
                slotSeconds
                    * Objects.requireNonNull(executor.containerMb())
                    / 1024
                    / executor.slots())
        .orElse(null);
  }

  private static long firstLaunchMs(Stage stage) {
    return stage.tasks().isEmpty() ? stage.submitMs() : stage.tasks().get(0).launchMs();
  }
}
