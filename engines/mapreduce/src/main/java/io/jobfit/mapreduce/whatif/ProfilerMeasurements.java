package io.jobfit.mapreduce.whatif;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.trace.LogicalInputs;
import io.jobfit.mapreduce.trace.MeasuredCosts;
import io.jobfit.mapreduce.trace.MeasuredCosts.Timing;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the profiler adds to the model of one side: measured costs, and its own overhead.
 *
 * @param timings with the task alone on its node; empty without traces
 * @param costs their nanoseconds alone
 * @param startSeconds what the profiler added to a mean task's start
 * @param share the share of the rest of its time that the profiler took
 * @param wasOn whether the run had profiling on
 */
record ProfilerMeasurements(
    Map<CostFactor, Timing> timings,
    Map<CostFactor, Double> costs,
    double startSeconds,
    double share,
    boolean wasOn) {
  /** What the profiler adds to a task's start, and to the rest, as seen on the testbed. */
  private static final double USUAL_START_SHARE = 0.15;

  private static final double USUAL_SHARE = 0.05;

  static ProfilerMeasurements of(Observation observed, TaskType side, TaskDemand demand) {
    Tasks tasks = observed.tasks(side);
    double wall = Math.max(1e-3, tasks.mean(Attempt::seconds));
    double uncontendedShare = Math.max(1e-3, tasks.mean(demand::uncontendedSeconds)) / wall;
    Map<CostFactor, Timing> timings = MeasuredCosts.timed(tasks.all(), observed.settings().codec());
    timings.replaceAll(
        (factor, timed) ->
            new Timing(timed.nanos() * uncontendedShare, timed.seconds() * uncontendedShare));
    Map<CostFactor, Double> costs = new EnumMap<>(CostFactor.class);
    timings.forEach((factor, timed) -> costs.put(factor, timed.nanos()));
    double startAndWait =
        tasks.mean(
            task ->
                (task.probed(Probe.AGENT_NANOS)
                        + task.probed(Probe.STARTUP_NANOS)
                        + task.probed(Probe.SETUP_NANOS)
                        + task.probed(Probe.SHUFFLE_WAIT_NANOS))
                    / 1e9);
    double working = Math.max(1e-3, wall - startAndWait);
    return new ProfilerMeasurements(
        timings,
        costs,
        tasks.mean(task -> task.probed(Probe.AGENT_NANOS) / 1e9) * uncontendedShare,
        Math.min(0.5, tasks.mean(task -> task.probed(Probe.OVERHEAD_NANOS) / 1e9) / working),
        observed.settings().on(Setting.PROFILE));
  }

  /** The maps of each input, with the map function's cost per record relative to the mean. */
  static Map<Tasks, Double> inputs(Observation observed) {
    CodecType codec = observed.settings().codec();
    Double mean = MeasuredCosts.of(observed.maps().all(), codec).get(CostFactor.MAP_CPU_COST);
    Map<Tasks, Double> inputs = new LinkedHashMap<>();
    for (Tasks input : LogicalInputs.of(observed.maps(), List.of()).values()) {
      Double own = MeasuredCosts.of(input.all(), codec).get(CostFactor.MAP_CPU_COST);
      inputs.put(input, mean == null || own == null ? 1 : own / mean);
    }
    return inputs;
  }

  /** Takes the overhead out of a task that runs without the profiler, or puts the usual one in. */
  void apply(Settings settings, PhaseTimes times) {
    if (!settings.on(Setting.PROFILE) && startSeconds + share > 0) {
      times.discount(startSeconds * times.setupRatio(), share);
    } else if (settings.on(Setting.PROFILE) && !wasOn) {
      times.discount(-USUAL_START_SHARE * times.seconds(Phase.SETUP), -USUAL_SHARE);
    }
  }
}
