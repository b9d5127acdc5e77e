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
  final Skew skew;
  private final Traces traces;
  private final Generation generation;

  ReduceSide(
      Observation seen,
      Dataflow data,
      Cluster cluster,
      MapReduceClusterStats evidence,
      Traces maps) {

    this.generation = seen.run().generation();
    this.demand = TaskDemand.of(seen, TaskType.REDUCE, cluster.cores());
    this.traces = Traces.of(seen, TaskType.REDUCE, demand);
    this.costs =
        fit(
            seen,
            data,
            cluster,
            demand,
            new CostFit(
                CostFactor.REDUCE_CPU_COST,
                new Priors(evidence, traces.timings(), maps.timings())));
    PhaseTimes times = new PhaseTimes(costs);
    task(seen, data, seen.reduces(), cluster).accept(times.forShare(1));
    long mapsEnd = seen.maps().lastFinishMs();
    this.skew =
        new Skew(
            seen.reduces(),
            data.groups(),
            times,
            reducer ->
                waited(reducer, mapsEnd) && reducer.hasShuffleMarks()
                    ? times.seconds(Phase.SETUP)
                        + times.seconds(Phase.SHUFFLE)
                        + demand.unhindered(reducer, reducer.shuffleFinishMs(), reducer.finishMs())
                    : demand.unhindered(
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
      Observation seen, Dataflow data, Cluster cluster, TaskDemand demand, CostFit fit) {
    long mapsEnd = seen.maps().lastFinishMs();
    double shortest = seen.maps().all().stream().mapToDouble(Attempt::seconds).min().orElseThrow();
    for (Tasks kind :
        seen.reduces().classes(r -> r.counters().get(Counter.REDUCE_INPUT_RECORDS, 0))) {
      // An early reducer's shuffle time is mostly its wait for the last map, and no cost at all.
      Tasks late = new Tasks(kind.all().stream().filter(r -> !waited(r, mapsEnd)).toList());
      double share = kind.count() / (double) seen.reduces().count();
      Consumer<PhaseWork> task = task(seen, data, kind, cluster);
      FitRows all = new FitRows(fit, kind, share, task);
      if (!kind.all().stream().allMatch(Attempt::hasShuffleMarks)) {
        all.add(
            late.count() == kind.count() ? Phase.SETUP : Phase.MERGE,
            Phase.CLEANUP,
            r -> demand.unhindered(r, Math.max(mapsEnd, r.startMs()), r.finishMs()));
        continue;
      }
      all.add(
          Phase.REDUCE, Phase.CLEANUP, r -> demand.unhindered(r, r.sortFinishMs(), r.finishMs()));
      if (late.isEmpty()) {
        all.add(
            Phase.MERGE,
            Phase.MERGE,
            r -> demand.unhindered(r, r.shuffleFinishMs(), r.sortFinishMs()));
      } else {
        FitRows rows = new FitRows(fit, late, share, task(seen, data, late, cluster));
        rows.add(
            Phase.SETUP, Phase.MERGE, r -> demand.unhindered(r, r.startMs(), r.sortFinishMs()));
        rows.addHint(
            Phase.MERGE,
            Phase.MERGE,
            r -> demand.unhindered(r, r.shuffleFinishMs(), r.sortFinishMs()));
        shortest = Math.min(shortest, -late.max(r -> -demand.unhindered(r)));
      }
    }
    return fit.solve(shortest);
  }

  /** The work of the mean one of these reducers, as they ran. */
  private static Consumer<PhaseWork> task(
      Observation seen, Dataflow data, Tasks kind, Cluster cluster) {
    int reducers = seen.run().reduces();
    double mean = seen.reduces().mean(Counter.REDUCE_INPUT_RECORDS);
    double size = mean > 0 ? kind.mean(Counter.REDUCE_INPUT_RECORDS) / mean : 1;
    double records = Dataflow.finalRecords(seen.maps()) * seen.mapCount() / reducers;
    ReduceFlow flow =
        new ReduceFlow(
            Math.max(1, records * size),
            data.groups() / reducers * size,
            data.groupsPerRecord(),
            data.writtenBytes() / reducers * size,
            seen.mapCount(),
            Math.min(seen.mapCount(), cluster.nodes()));
    return work ->
        ReduceTask.run(flow, data.shuffled(), seen.settings(), seen.run().generation(), work);
  }

  /** Whether more than a tenth of its shuffle passed before the last map ended. */
  private static boolean waited(Attempt reducer, long mapsEnd) {
    long shuffled = reducer.hasShuffleMarks() ? reducer.shuffleFinishMs() : reducer.finishMs();
    return mapsEnd - reducer.startMs() > 0.1 * (shuffled - reducer.startMs());
  }
}
