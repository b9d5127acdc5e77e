package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Dataflow.MapClass;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Splits.SplitPlan;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.schedule.TaskTimeSpread;
import io.jobfit.mapreduce.schedule.TaskTimes;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Map;
import java.util.function.Consumer;

/** The model of a job's maps, fitted to one run. */
final class MapSide {
  final Costs costs;
  final TaskDemand demand;
  final ProfilerMeasurements traces;
  private final Generation generation;
  private final TaskTimes observed;

  MapSide(Observation observation, Dataflow data, int cores, MapReduceClusterStats stats) {

    this.generation = observation.run().generation();
    this.demand = TaskDemand.of(observation, TaskType.MAP, cores);
    this.observed =
        new TaskTimes(
            observation.maps().all().stream().mapToDouble(demand::uncontendedSeconds).toArray());
    this.traces = ProfilerMeasurements.of(observation, TaskType.MAP, demand);
    this.costs =
        fit(
            observation,
            data,
            demand,
            new CostFit(CostFactor.MAP_CPU_COST, new Priors(stats, traces.timings(), Map.of())));
  }

  Costs costs(NodeSpeedRatio speedRatio) {
    return costs.at(speedRatio, TaskType.MAP, traces.costs());
  }

  /** The mean map, whose time goes into {@code times}. */
  MapTask run(Dataflow data, Settings settings, SplitPlan cut, int reducers, PhaseTimes times) {
    MapTask mean = MapTask.NO_SHUFFLE;
    for (MapClass kind : data.maps()) {
      MapTask task =
          MapTask.run(
              kind.flow().times(cut.taskScale()),
              data.shuffled(),
              settings,
              reducers,
              generation,
              times.forShare(kind.share()));
      mean = mean.plus(task, kind.share());
    }
    traces.apply(settings, times);
    return mean;
  }

  TaskTimeSpread spread(SplitPlan cut, PhaseTimes times) {
    int count = cut.maps();
    if (cut.fullShare() == 1) {
      return observed.over(count);
    }
    return TaskTimeSpread.fullButLast(count, 1 + (cut.fullShare() - 1) * times.variableShare());
  }

  private static Costs fit(Observation observation, Dataflow data, TaskDemand demand, CostFit fit) {
    int reducers = observation.run().reduces();
    boolean marked =
        reducers > 0
            && observation.maps().all().stream()
                .allMatch(
                    map ->
                        map.mapFinishMs() > map.startMs() && map.mapFinishMs() <= map.finishMs());
    for (MapClass kind : data.maps()) {
      Consumer<PhaseWork> task =
          work ->
              MapTask.run(
                  kind.flow(),
                  data.shuffled(),
                  observation.settings(),
                  reducers,
                  observation.run().generation(),
                  work);
      FitRows rows = new FitRows(fit, kind.tasks(), kind.share(), task);
      if (marked) {
        rows.add(
            Phase.SETUP,
            Phase.SPILL,
            map -> demand.uncontendedSeconds(map, map.startMs(), map.mapFinishMs()));
        rows.add(
            Phase.LAST_SPILL,
            Phase.CLEANUP,
            map -> demand.uncontendedSeconds(map, map.mapFinishMs(), map.finishMs()));
      } else {
        rows.add(Phase.SETUP, Phase.CLEANUP, demand::uncontendedSeconds);
      }
    }
    return fit.solve(-observation.maps().max(map -> -demand.uncontendedSeconds(map)));
  }
}
