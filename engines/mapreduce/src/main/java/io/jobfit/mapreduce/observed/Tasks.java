package io.jobfit.mapreduce.observed;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Successful attempts of one kind, in starting order. Failed and speculative attempts are no sample
 * of a task.
 */
public record Tasks(List<Attempt> all) {
  /** Tasks that differ in size by less than this factor behave alike. */
  private static final double ALIKE = 1.5;

  private static final int MOST_CLASSES = 4;

  public static Tasks of(Run run, Attempt.Kind kind) {
    Map<Integer, Attempt> byTask = new HashMap<>();
    for (Attempt attempt : run.attempts()) {
      if (isSample(attempt, kind)) {
        byTask.merge(attempt.task(), attempt, (a, b) -> a.finishMs() >= b.finishMs() ? a : b);
      }
    }
    return new Tasks(
        byTask.values().stream()
            .sorted(Comparator.comparingLong(Attempt::startMs).thenComparingInt(Attempt::task))
            .toList());
  }

  static boolean any(Run run, Attempt.Kind kind) {
    return run.attempts().stream().anyMatch(attempt -> isSample(attempt, kind));
  }

  private static boolean isSample(Attempt attempt, Attempt.Kind kind) {
    return attempt.kind() == kind
        && attempt.outcome() == Attempt.AttemptStatus.SUCCEEDED
        && attempt.timed();
  }

  /** What a map read from its split. Hive's input formats leave the first of these at zero. */
  public static double inputBytes(Attempt map) {
    AttemptCounters counters = map.counters();
    long read = counters.get(Counter.BYTES_READ, 0);
    if (read == 0) {
      read = counters.get(Counter.HDFS_BYTES_READ, 0) - counters.get(Counter.SPLIT_RAW_BYTES, 0);
    }
    return read > 0 ? read : counters.get(Counter.MAP_INPUT_BYTES, 0);
  }

  /** What a task wrote as the job's output, as stored. */
  public static double writtenBytes(Attempt task) {
    return Math.max(task.count(Counter.HDFS_BYTES_WRITTEN), task.count(Counter.BYTES_WRITTEN));
  }

  public int count() {
    return all.size();
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean has(Counter counter) {
    return all.stream().anyMatch(task -> task.counters().has(counter));
  }

  /** Hadoop leaves out a counter that a task never raised, so an absent one adds nothing. */
  public double mean(Counter counter) {
    return mean(task -> task.count(counter));
  }

  /** The sum of these probes in the mean task. */
  public double mean(Probe... probes) {
    double sum = 0;
    for (Probe probe : probes) {
      sum += mean(task -> task.probed(probe));
    }
    return sum;
  }

  public double mean(ToDoubleFunction<Attempt> measure) {
    double sum = 0;
    for (Attempt task : all) {
      sum += measure.applyAsDouble(task);
    }
    return all.isEmpty() ? 0 : sum / all.size();
  }

  public double max(Counter counter) {
    return max(task -> task.count(counter));
  }

  public double max(ToDoubleFunction<Attempt> measure) {
    return all.stream().mapToDouble(measure).max().orElse(0);
  }

  /** The standard deviation over the mean, or 0. */
  public double variation(ToDoubleFunction<Attempt> measure) {
    double mean = mean(measure);
    double variance = mean(task -> Math.pow(measure.applyAsDouble(task) - mean, 2));
    return mean > 0 ? Math.sqrt(variance) / mean : 0;
  }

  public long lastFinishMs() {
    return all.stream().mapToLong(Attempt::finishMs).max().orElse(0);
  }

  /** A few classes of tasks of like size, largest first. Spills do not average over sizes. */
  public List<Tasks> classes(ToDoubleFunction<Attempt> size) {
    List<Attempt> sorted =
        all.stream().sorted(Comparator.comparingDouble(size).reversed()).toList();
    List<Tasks> classes = new ArrayList<>();
    int from = 0;
    while (from < sorted.size()) {
      boolean last = classes.size() == MOST_CLASSES - 1;
      double least = size.applyAsDouble(sorted.get(from)) / Math.pow(ALIKE, classes.size() + 1.0);
      int to = from + 1;
      while (to < sorted.size() && (last || size.applyAsDouble(sorted.get(to)) >= least)) {
        to++;
      }
      classes.add(new Tasks(sorted.subList(from, to)));
      from = to;
    }
    return classes;
  }

  public boolean areMaps() {
    return all.stream().noneMatch(task -> task.kind() == Attempt.Kind.REDUCE);
  }

  /** Those that have a trace. */
  public Tasks profiled() {
    return where(task -> task.trace() != null && task.outcome() == Attempt.AttemptStatus.SUCCEEDED);
  }

  /** Those in which this was measured, such as the maps whose file was compressed. */
  public Tasks having(Probe probe) {
    return where(task -> task.probed(probe) > 0);
  }

  public Tasks where(Predicate<Attempt> wanted) {
    return new Tasks(all.stream().filter(wanted).toList());
  }
}
