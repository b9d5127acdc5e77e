package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Dataflow.MapClass;
import io.jobfit.mapreduce.observed.Splits.SplitPlan;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.schedule.TaskTimeSpread;
import io.jobfit.mapreduce.schedule.TaskTimes;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;

/** The model of a job's maps, fitted to one run. */
final class MapSide {
  final Costs costs;
  final TaskDemand demand;
  private final ProfilerMeasurements traces;
  private final Generation generation;
  private final double perNode;
  private final TaskTimes observed;

  MapSide(SideEvidence evidence, Costs costs, Generation generation, double perNode) {
    this.generation = generation;
    this.costs = costs;
    this.perNode = perNode;
    this.demand = evidence.demand();
    this.traces = evidence.traces();
    this.observed =
        new TaskTimes(
            evidence.tasks().all().stream().mapToDouble(demand::uncontendedSeconds).toArray());
  }

  /** Empty times, for tasks that run so many to a node, on nodes with so many times the cores. */
  PhaseTimes times(NodeSpeedRatio speedRatio, double tasksPerNode, double coreRatio) {
    return new PhaseTimes(
        costs.at(speedRatio, TaskType.MAP, traces.costs()),
        demand.sharing(tasksPerNode / perNode, coreRatio));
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
    times.addUnexplained(0);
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
}
