package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.phases.ReduceFlow;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.function.Consumer;

/** The model of a job's reducers, fitted to one run. */
final class ReduceSide {
  final Costs costs;
  final TaskDemand demand;
  final ReducerSkew skew;
  private final ProfilerMeasurements traces;
  private final Generation generation;

  ReduceSide(
      Observation observed,
      Dataflow data,
      Cluster cluster,
      MapReduceClusterStats stats,
      ProfilerMeasurements maps) {

    this.generation = observed.run().generation();
    this.demand = TaskDemand.of(observed, TaskType.REDUCE, cluster.cores());
    this.traces = ProfilerMeasurements.of(observed, TaskType.REDUCE, demand);
    this.costs =
        fit(
            observed,
            data,
            cluster,
            demand,
            new CostFit(
                CostFactor.REDUCE_CPU_COST, new Priors(stats, traces.timings(), maps.timings())));
    PhaseTimes times = new PhaseTimes(costs);
    task(observed, data, observed.reduces(), cluster).accept(times.forShare(1));
    long mapsEnd = observed.maps().lastFinishMs();
    this.skew =
        new ReducerSkew(
            observed.reduces(),
            data.groups(),
            times,
            reducer ->
                waited(reducer, mapsEnd) && reducer.hasShuffleMarks()
                    ? times.seconds(Phase.SETUP)
                        + times.seconds(Phase.SHUFFLE)
                        + demand.uncontendedSeconds(
                            reducer, reducer.shuffleFinishMs(), reducer.finishMs())
                    : demand.uncontendedSeconds(
                        reducer, Math.max(mapsEnd, reducer.startMs()), reducer.finishMs()));
  }

  Costs costs(NodeSpeedRatio speedRatio) {
    return costs.at(speedRatio, TaskType.REDUCE, traces.costs());
  }

  /** The mean reducer, whose time goes into {@code times}. */
  ReduceTask run(ReduceFlow flow, Dataflow data, Settings settings, PhaseTimes times) {
    ReduceTask task =
        ReduceTask.run(flow, data.shuffled(), settings, generation, times.forShare(1));
    traces.apply(settings, times);
    return task;
  }

  private static Costs fit(
      Observation observed, Dataflow data, Cluster cluster, TaskDemand demand, CostFit fit) {
    long mapsEnd = observed.maps().lastFinishMs();
    double shortest =
        observed.maps().all().stream().mapToDouble(Attempt::seconds).min().orElseThrow();
    for (Tasks kind : observed.reduces().classes(r -> r.count(Counter.REDUCE_INPUT_RECORDS))) {
      // An early reducer's shuffle time is mostly its wait for the last map, and no cost at all.
      Tasks late = kind.where(r -> !waited(r, mapsEnd));
      double share = kind.count() / (double) observed.reduces().count();
      Consumer<PhaseWork> task = task(observed, data, kind, cluster);
      FitRows all = new FitRows(fit, kind, share, task);
      if (!kind.all().stream().allMatch(Attempt::hasShuffleMarks)) {
        all.add(
            late.count() == kind.count() ? Phase.SETUP : Phase.MERGE,
            Phase.CLEANUP,
            r -> demand.uncontendedSeconds(r, Math.max(mapsEnd, r.startMs()), r.finishMs()));
        continue;
      }
      all.add(
          Phase.REDUCE,
          Phase.CLEANUP,
          r -> demand.uncontendedSeconds(r, r.sortFinishMs(), r.finishMs()));
      if (late.isEmpty()) {
        all.add(
            Phase.MERGE,
            Phase.MERGE,
            r -> demand.uncontendedSeconds(r, r.shuffleFinishMs(), r.sortFinishMs()));
      } else {
        FitRows rows = new FitRows(fit, late, share, task(observed, data, late, cluster));
        rows.add(
            Phase.SETUP,
            Phase.MERGE,
            r -> demand.uncontendedSeconds(r, r.startMs(), r.sortFinishMs()));
        rows.addHint(
            Phase.MERGE,
            Phase.MERGE,
            r -> demand.uncontendedSeconds(r, r.shuffleFinishMs(), r.sortFinishMs()));
        shortest = Math.min(shortest, -late.max(r -> -demand.uncontendedSeconds(r)));
      }
    }
    return fit.solve(shortest);
  }

  /** The work of the mean one of these reducers, as they ran. */
  private static Consumer<PhaseWork> task(
      Observation observed, Dataflow data, Tasks kind, Cluster cluster) {
    int reducers = observed.run().reduces();
    double mean = observed.reduces().mean(Counter.REDUCE_INPUT_RECORDS);
    double size = mean > 0 ? kind.mean(Counter.REDUCE_INPUT_RECORDS) / mean : 1;
    double records = Dataflow.finalRecords(observed.maps()) * observed.mapCount() / reducers;
    ReduceFlow flow =
        new ReduceFlow(
            Math.max(1, records * size),
            data.groups() / reducers * size,
            data.groupsPerRecord(),
            data.writtenBytes() / reducers * size,
            observed.mapCount(),
            Math.min(observed.mapCount(), cluster.nodes()));
    return work ->
        ReduceTask.run(
            flow, data.shuffled(), observed.settings(), observed.run().generation(), work);
  }

  /** Whether more than a tenth of its shuffle passed before the last map ended. */
  private static boolean waited(Attempt reducer, long mapsEnd) {
    long shuffled = reducer.hasShuffleMarks() ? reducer.shuffleFinishMs() : reducer.finishMs();
    return mapsEnd - reducer.startMs() > 0.1 * (shuffled - reducer.startMs());
  }
}
