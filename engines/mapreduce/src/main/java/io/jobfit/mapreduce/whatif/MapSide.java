package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Dataflow.MapClass;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Splits.Cut;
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
  final Traces traces;
  private final Generation generation;
  private final TaskTimes observed;

  MapSide(Observation seen, Dataflow data, int cores, MapReduceClusterStats evidence) {

    this.generation = seen.run().generation();
    this.demand = TaskDemand.of(seen, TaskType.MAP, cores);
    this.observed =
        new TaskTimes(seen.maps().all().stream().mapToDouble(demand::unhindered).toArray());
    this.traces = Traces.of(seen, TaskType.MAP, demand);
    this.costs =
        fit(
            seen,
            data,
            demand,
            new CostFit(CostFactor.MAP_CPU_COST, new Priors(evidence, traces.timings(), Map.of())));
  }

  Costs costs(NodeSpeedRatio speedRatio) {
    return costs.at(speedRatio, TaskType.MAP, traces.costs());
  }

  /** The mean map, whose time goes into {@code times}. */
  MapTask run(Dataflow data, Settings settings, Cut cut, int reducers, PhaseTimes times) {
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

  TaskTimeSpread spread(Cut cut, PhaseTimes times) {
    int count = cut.maps();
    if (cut.fullShare() == 1) {
      return observed.over(count);
    }
    return TaskTimeSpread.fullButLast(count, 1 + (cut.fullShare() - 1) * times.variableShare());
  }

  private static Costs fit(Observation seen, Dataflow data, TaskDemand demand, CostFit fit) {
    int reducers = seen.run().reduces();
    boolean marked =
        reducers > 0
            && seen.maps().all().stream()
                .allMatch(
                    map ->
                        map.mapFinishMs() > map.startMs() && map.mapFinishMs() <= map.finishMs());
    for (MapClass kind : data.maps()) {
      Consumer<PhaseWork> task =
          work ->
              MapTask.run(
                  kind.flow(),
                  data.shuffled(),
                  seen.settings(),
                  reducers,
                  seen.run().generation(),
                  work);
      if (marked) {
        FitRows rows = new FitRows(fit, kind.tasks(), kind.share(), task);
        rows.add(
            Phase.SETUP,
            Phase.SPILL,
            map -> demand.unhindered(map, map.startMs(), map.mapFinishMs()));
        rows.add(
            Phase.LAST_SPILL,
            Phase.CLEANUP,
            map -> demand.unhindered(map, map.mapFinishMs(), map.finishMs()));
      } else {
        new FitRows(fit, kind.tasks(), kind.share(), task)
            .add(Phase.SETUP, Phase.CLEANUP, demand::unhindered);
      }
    }
    return fit.solve(-seen.maps().max(map -> -demand.unhindered(map)));
  }
}
