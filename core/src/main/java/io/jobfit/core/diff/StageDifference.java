package io.jobfit.core.diff;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One stage of two runs, and as much of their difference as the runs themselves show. The rest
 * waits for the settings and the input.
 */
final class StageDifference {
  /** A wait counts from this share of the stage's time, since schedulers vary. */
  private static final double LEAST_WAIT = 0.15;

  private static final double SAME_INPUT = 0.02;

  /** A stage, and its part of the run's time: stages that run at once share each second. */
  private record Timed(
      String name, double seconds, double share, double inputSize, StageDelays delays) {
    static final Timed ABSENT = new Timed("", 0, 0, 0, StageDelays.NONE);
  }

  private final Timed a;
  private final Timed b;
  private final double growth;
  private final Map<Cause, Double> causes = new EnumMap<>(Cause.class);

  private StageDifference(Timed a, Timed b, RunPair pair) {
    this.a = a;
    this.b = b;
    // Settings such as a combiner change what a later stage reads, so the job's own input then
    // decides.
    this.growth =
        pair.settings().isEmpty()
            ? ratio(a.inputSize(), b.inputSize())
            : ratio(pair.a().inputSize(), pair.b().inputSize());
    add(Cause.RETRIES, b.share() * b.delays().retries() - a.share() * a.delays().retries());
    add(Cause.SLOW_NODES, b.share() * b.delays().slowNodes() - a.share() * a.delays().slowNodes());
    add(Cause.SKEW, b.share() * b.delays().skew() - a.share() * a.delays().skew() * growth);
    double wait = b.share() * b.delays().waitBeyond(a.delays());
    if (Math.abs(wait) >= LEAST_WAIT * Math.max(a.seconds(), b.seconds())) {
      if (pair.otherContainers()) {
        // Fewer tasks at once also run faster, which belongs to the same choice.
        add(Cause.SETTINGS, within(wait, rest()));
      } else {
        add(Cause.CAPACITY, wait);
      }
    }
  }

  /** The stages of both in order, and last the time outside them. */
  static List<StageDifference> of(RunPair pair) {
    Map<String, Timed> first = timed(pair.a());
    Map<String, Timed> second = timed(pair.b());
    List<StageDifference> all = new ArrayList<>();
    Stream.concat(second.keySet().stream(), first.keySet().stream())
        .distinct()
        .forEach(
            key ->
                all.add(
                    new StageDifference(
                        first.getOrDefault(key, Timed.ABSENT),
                        second.getOrDefault(key, Timed.ABSENT),
                        pair)));
    StageDifference outside =
        new StageDifference(outside(pair.a(), first), outside(pair.b(), second), pair);
    outside.add(Cause.RETRIES, pair.b().restartSeconds() - pair.a().restartSeconds());
    all.add(outside);
    return all;
  }

  private static Timed outside(StagedRun run, Map<String, Timed> stages) {
    return new Timed(
        "outside the stages",
        run.seconds() - stages.values().stream().mapToDouble(Timed::seconds).sum(),
        0,
        0,
        StageDelays.NONE);
  }

  /** By key and round. */
  private static Map<String, Timed> timed(StagedRun run) {
    NavigableMap<Double, Integer> changes = new TreeMap<>();
    for (StagedRun.StageSpan stage : run.stages()) {
      changes.merge(stage.ready(), 1, Integer::sum);
      changes.merge(stage.finish(), -1, Integer::sum);
    }
    // A clock that runs slower by the number of running stages.
    Map<Double, Double> clock = new HashMap<>();
    double shared = 0;
    double previous = 0;
    int running = 0;
    for (Map.Entry<Double, Integer> change : changes.entrySet()) {
      shared += running > 0 ? (change.getKey() - previous) / running : 0;
      clock.put(change.getKey(), shared);
      previous = change.getKey();
      running += change.getValue();
    }
    Map<String, Integer> rounds = new HashMap<>();
    Map<String, Timed> stages = new LinkedHashMap<>();
    for (StagedRun.StageSpan stage : run.stages()) {
      double own = clock.getOrDefault(stage.finish(), 0.0) - clock.getOrDefault(stage.ready(), 0.0);
      stages.put(
          stage.key() + " " + rounds.merge(stage.key(), 1, Integer::sum),
          new Timed(
              stage.name(),
              own,
              own > 0 ? own / (stage.finish() - stage.ready()) : 0,
              stage.inputSize(),
              StageDelays.of(stage, run.slowHosts())));
    }
    return stages;
  }

  /** As much of the value as lies between 0 and the bound. */
  static double within(double value, double bound) {
    return Math.max(Math.min(0, bound), Math.min(Math.max(0, bound), value));
  }

  /** 1 unless both are known, and differ. */
  static double ratio(double before, double after) {
    return before > 0 && Math.abs(after / before - 1) > SAME_INPUT ? after / before : 1;
  }

  void add(Cause cause, double seconds) {
    causes.merge(cause, seconds, Double::sum);
  }

  double seconds(Cause cause) {
    return causes.getOrDefault(cause, 0.0);
  }

  /** Takes the seconds back, so that they count as unexplained. */
  void drop(Cause cause) {
    causes.remove(cause);
  }

  double rest() {
    return b.seconds()
        - a.seconds()
        - causes.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /**
   * What its input would add if its time were in proportion. A stage that had none may owe all its
   * time to it.
   */
  double proportionalToInput() {
    if (a.delays().tasks() == 0 || b.delays().tasks() == 0) {
      return 0;
    }
    return a.inputSize() == 0 && b.inputSize() > 0
        ? b.seconds()
        : (a.seconds() - a.share() * (a.delays().retries() + a.delays().slowNodes()))
            * (growth - 1);
  }

  String name() {
    return b.name().isEmpty() ? a.name() : b.name();
  }

  StageDelays delaysOfA() {
    return a.delays();
  }

  StageDelays delaysOfB() {
    return b.delays();
  }

  RunDiff.StageCauses result() {
    Map<Cause, Double> all = new EnumMap<>(causes);
    all.put(Cause.UNEXPLAINED, rest());
    all.values().removeIf(seconds -> Math.abs(seconds) < 1e-9);
    return new RunDiff.StageCauses(name(), a.seconds(), b.seconds(), all);
  }
}
