package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.ReduceFlow;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;

/** The model of a job's reducers, fitted to one run. */
final class ReduceSide {
  final Costs costs;
  final TaskDemand demand;
  final ReducerSkew skew;
  private final ProfilerMeasurements traces;
  private final Generation generation;
  private final double perNode;

  /** The records of a mean reducer, if its wait follows them; or else 0. */
  private final double waitRecords;

  /** The work in its shuffle, as it ran. */
  private final double shuffleSeconds;

  ReduceSide(
      Observation observed,
      Dataflow data,
      Cluster cluster,
      SideEvidence evidence,
      Costs costs,
      boolean waitGrows,
      double perNode) {
    this.generation = observed.run().generation();
    this.costs = costs;
    this.perNode = perNode;
    this.demand = evidence.demand();
    this.traces = evidence.traces();
    this.waitRecords =
        waitGrows
            ? Math.max(
                1,
                Dataflow.finalRecords(observed.maps())
                    * observed.mapCount()
                    / observed.run().reduces())
            : 0;
    PhaseTimes times = new PhaseTimes(costs, demand.sharing());
    SideEvidence.reducer(observed, data, observed.reduces(), cluster).accept(times.forShare(1));
    this.shuffleSeconds = times.seconds(Phase.SHUFFLE);
    times.addUnexplained(costs.waitSeconds());
    long mapsEnd = observed.maps().lastFinishMs();
    this.skew =
        new ReducerSkew(
            observed.reduces(),
            data.groups(),
            times,
            reducer ->
                SideEvidence.waited(reducer, mapsEnd) && reducer.hasShuffleMarks()
                    ? times.seconds(Phase.SETUP)
                        + times.seconds(Phase.SHUFFLE)
                        + demand.uncontendedSeconds(
                            reducer, reducer.shuffleFinishMs(), reducer.finishMs())
                    : demand.uncontendedSeconds(
                        reducer, Math.max(mapsEnd, reducer.startMs()), reducer.finishMs()));
  }

  /** Empty times, for tasks that run so many to a node, on nodes with so many times the cores. */
  PhaseTimes times(NodeSpeedRatio speedRatio, double tasksPerNode, double coreRatio) {
    return new PhaseTimes(
        costs.at(speedRatio, TaskType.REDUCE, traces.costs()),
        demand.sharing(tasksPerNode / perNode, coreRatio));
  }

  /** The mean reducer, whose time goes into {@code times}. */
  ReduceTask run(ReduceFlow flow, Dataflow data, Settings settings, PhaseTimes times) {
    ReduceTask task =
        ReduceTask.run(flow, data.shuffled(), settings, generation, times.forShare(1));
    times.addUnexplained(waitSeconds(flow, times));
    traces.apply(settings, times);
    return task;
  }

  /**
   * Merges run beside the fetches. So where much of a shuffle was a wait, more work shortens the
   * wait and less work lengthens it.
   */
  private double waitSeconds(ReduceFlow flow, PhaseTimes times) {
    double wait = costs.waitSeconds();
    if (waitRecords > 0) {
      return wait * flow.records() / waitRecords;
    }
    double hidden = Math.min(1, 2 * wait / (wait + shuffleSeconds + 1));
    return Math.max(0, wait + hidden * (shuffleSeconds - times.seconds(Phase.SHUFFLE)));
  }
}
