package io.jobfit.mapreduce.whatif;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Statistics;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.trace.CountedFlow;
import io.jobfit.mapreduce.trace.LogicalInputs;
import io.jobfit.mapreduce.trace.MeasuredProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Writes down a run's model as a profile, with what its traces measured in the model's place. */
public final class Profiles {
  private static final Set<CostFactor> MAP_ONLY =
      Set.of(
          CostFactor.READ_HDFS_IO_COST,
          CostFactor.MAP_CPU_COST,
          CostFactor.PARTITION_CPU_COST,
          CostFactor.SERDE_CPU_COST,
          CostFactor.SORT_CPU_COST,
          CostFactor.INPUT_UNCOMPRESS_CPU_COST);
  private static final Set<CostFactor> REDUCE_ONLY =
      Set.of(CostFactor.NETWORK_COST, CostFactor.REDUCE_CPU_COST);

  private Profiles() {}

  /** Empty unless the run succeeded and its history times its tasks. */
  public static Optional<JobProfile> of(Run run, ClusterContext context) {
    return Observation.of(run).map(observed -> of(new JobModel(observed, context)));
  }

  public static JobProfile of(JobModel model) {
    Observation observed = model.observation();
    Run run = observed.run();
    Prediction replay = model.predict(model.asItRan());
    List<String> declared = List.of(observed.conf().inputs().split(",", -1));
    List<TaskProfile> maps = new ArrayList<>();
    LogicalInputs.of(observed.maps(), declared)
        .forEach((input, tasks) -> maps.add(side(model, replay, TaskType.MAP, input, tasks)));
    TaskProfile reduce =
        run.reduces() == 0 ? null : side(model, replay, TaskType.REDUCE, "", observed.reduces());
    return new JobProfile(run.cluster(), run.jobId(), run.family(), maps, reduce);
  }

  private static TaskProfile side(
      JobModel model, Prediction replay, TaskType side, String input, Tasks tasks) {
    boolean whole = tasks.count() == model.observation().tasks(side).count();
    Observation observed = whole ? model.observation() : model.observation().withMaps(tasks);
    Dataflow data = whole ? model.data() : Dataflow.of(observed);
    int count = whole ? replay.tasks(side).count() : tasks.count();
    Map<CostFactor, Field> costs = Objects.requireNonNull(model.costs(side)).fields();
    costs.keySet().removeAll(side == TaskType.MAP ? REDUCE_ONLY : MAP_ONLY);
    TaskProfile measured = MeasuredProfile.of(tasks, observed.settings().codec());
    // A phase that a trace does not show never ran, whatever the model thinks.
    Map<String, Field> timings =
        measured.profiledTasks() > 0 ? new HashMap<>() : timings(replay.tasks(side).times());
    timings.put("TOTAL", new Field(tasks.mean(Attempt::unprofiledSeconds) * 1000, Origin.MEASURED));
    return new TaskProfile(
            input,
            count,
            0,
            Statistics.of(observed, data, side),
            costs,
            CountedFlow.of(observed, data, side, count),
            timings,
            spread(tasks, side))
        .improvedBy(measured);
  }

  private static Map<String, Field> timings(PhaseTimes times) {
    Map<String, Field> timings = new HashMap<>();
    for (Phase phase : Phase.values()) {
      if (times.seconds(phase) > 0) {
        timings.merge(
            phase.reported().name(),
            new Field(times.seconds(phase) * 1000, Origin.DERIVED),
            (a, b) -> new Field(a.value() + b.value(), Origin.DERIVED));
      }
    }
    return timings;
  }

  private static Map<String, Field> spread(Tasks tasks, TaskType side) {
    ToDoubleFunction<Attempt> size =
        side == TaskType.MAP
            ? Tasks::inputBytes
            : reducer -> reducer.count(Counter.REDUCE_INPUT_RECORDS);
    Map<String, Field> spread = new HashMap<>();
    Map.<String, ToDoubleFunction<Attempt>>of("SIZE", size, "TIME", Attempt::unprofiledSeconds)
        .forEach(
            (name, measure) -> {
              if (tasks.mean(measure) > 0) {
                double peak = tasks.max(measure) / tasks.mean(measure);
                spread.put(name + "_MAX_OVER_MEAN", new Field(peak, Origin.MEASURED));
                spread.put(
                    name + "_VARIATION", new Field(tasks.variation(measure), Origin.MEASURED));
              }
            });
    return spread;
  }
}
