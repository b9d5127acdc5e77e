package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Dataflow.MapClass;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.PhaseWork;
import io.jobfit.mapreduce.phases.ReduceFlow;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * What a run shows of where its maps' or its reducers' time went.
 *
 * @param shortestSeconds the shortest whole task, which no task's start can have outlasted
 * @param shuffleGrowth how much of the shuffle's time followed its size, from one reducer to
 *     another
 */
record SideEvidence(
    Tasks tasks,
    TaskType side,
    TaskDemand demand,
    ProfilerMeasurements traces,
    Priors priors,
    List<Stretch> stretches,
    double shortestSeconds,
    Growth shuffleGrowth) {
  /** The seconds of a mean task that are in proportion to its size, and their standard error. */
  record Growth(double seconds, double error) {
    static final Growth UNKNOWN = new Growth(0, 1e9);

    static Growth of(Tasks tasks, Counter size, ToDoubleFunction<Attempt> seconds) {
      SimpleRegression line = new SimpleRegression();
      double mean = tasks.mean(size);
      tasks
          .all()
          .forEach(task -> line.addData(task.count(size) / mean, seconds.applyAsDouble(task)));
      // Fewer leave too little to tell the scatter by.
      return tasks.count() >= 5 && tasks.variation(task -> task.count(size)) > 1e-4
          ? new Growth(
              line.getSlope(),
              Math.hypot(
                  line.getSlopeStdErr(),
                  0.005 * tasks.mean(seconds) / tasks.variation(task -> task.count(size))))
          : UNKNOWN;
    }
  }

  static SideEvidence ofMaps(
      Observation observed,
      Dataflow data,
      int cores,
      double coreShare,
      MapReduceClusterStats stats) {
    TaskDemand demand = TaskDemand.of(observed, TaskType.MAP, cores, coreShare);
    int reducers = observed.run().reduces();
    boolean marked =
        reducers > 0
            && observed.maps().all().stream()
                .allMatch(
                    map ->
                        map.mapFinishMs() > map.startMs() && map.mapFinishMs() <= map.finishMs());
    List<Stretch> stretches = new ArrayList<>();
    for (MapClass kind : data.maps()) {
      var maps =
          new Stretch.Of(
              kind.tasks(),
              kind.share(),
              work ->
                  MapTask.run(
                      kind.flow(),
                      data.shuffled(),
                      observed.settings(),
                      reducers,
                      observed.run().generation(),
                      work));
      if (marked) {
        stretches.add(
            maps.between(
                Phase.SETUP,
                Phase.SPILL,
                map -> demand.uncontendedSeconds(map, map.startMs(), map.mapFinishMs())));
        stretches.add(
            maps.between(
                Phase.LAST_SPILL,
                Phase.CLEANUP,
                map -> demand.uncontendedSeconds(map, map.mapFinishMs(), map.finishMs())));
      } else {
        stretches.add(maps.between(Phase.SETUP, Phase.CLEANUP, demand::uncontendedSeconds));
      }
    }
    var traces = ProfilerMeasurements.of(observed, TaskType.MAP, demand);
    return new SideEvidence(
        observed.maps(),
        TaskType.MAP,
        demand,
        traces,
        new Priors(stats, traces.timings(), Map.of()),
        stretches,
        -observed.maps().max(map -> -demand.uncontendedSeconds(map)),
        Growth.UNKNOWN);
  }

  static SideEvidence ofReducers(
      Observation observed,
      Dataflow data,
      Cluster cluster,
      double coreShare,
      MapReduceClusterStats stats,
      ProfilerMeasurements maps) {
    TaskDemand demand = TaskDemand.of(observed, TaskType.REDUCE, cluster.cores(), coreShare);
    long mapsEnd = observed.maps().lastFinishMs();
    double shortest = -observed.maps().max(map -> -map.seconds());
    ToDoubleFunction<Attempt> merging =
        r -> demand.uncontendedSeconds(r, r.shuffleFinishMs(), r.sortFinishMs());
    ToDoubleFunction<Attempt> untilMerged =
        r -> demand.uncontendedSeconds(r, r.startMs(), r.sortFinishMs());
    List<Stretch> stretches = new ArrayList<>();
    for (Tasks kind : observed.reduces().classes(r -> r.count(Counter.REDUCE_INPUT_RECORDS))) {
      // An early reducer's shuffle time is mostly its wait for the last map, and no cost at all.
      Tasks late = kind.where(r -> !waited(r, mapsEnd));
      double share = kind.count() / (double) observed.reduces().count();
      var all = new Stretch.Of(kind, share, reducer(observed, data, kind, cluster));
      if (!kind.all().stream().allMatch(Attempt::hasShuffleMarks)) {
        stretches.add(
            all.between(
                late.count() == kind.count() ? Phase.SETUP : Phase.MERGE,
                Phase.CLEANUP,
                r -> demand.uncontendedSeconds(r, Math.max(mapsEnd, r.startMs()), r.finishMs())));
        continue;
      }
      stretches.add(
          all.between(
              Phase.REDUCE,
              Phase.CLEANUP,
              r -> demand.uncontendedSeconds(r, r.sortFinishMs(), r.finishMs())));
      if (late.isEmpty()) {
        stretches.add(all.between(Phase.MERGE, Phase.MERGE, merging));
      } else {
        var some = new Stretch.Of(late, share, reducer(observed, data, late, cluster));
        stretches.add(some.between(Phase.SETUP, Phase.MERGE, untilMerged));
        stretches.add(some.roughlyBetween(Phase.MERGE, Phase.MERGE, merging));
        shortest = Math.min(shortest, -late.max(r -> -demand.uncontendedSeconds(r)));
      }
    }
    Tasks timed = observed.reduces().where(r -> r.hasShuffleMarks() && !waited(r, mapsEnd));
    var traces = ProfilerMeasurements.of(observed, TaskType.REDUCE, demand);
    return new SideEvidence(
        observed.reduces(),
        TaskType.REDUCE,
        demand,
        traces,
        new Priors(stats, traces.timings(), maps.timings()),
        stretches,
        shortest,
        Growth.of(timed, Counter.REDUCE_INPUT_RECORDS, untilMerged));
  }

  /** The work of the mean one of these reducers, as they ran. */
  static Consumer<PhaseWork> reducer(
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
  static boolean waited(Attempt reducer, long mapsEnd) {
    long shuffled = reducer.hasShuffleMarks() ? reducer.shuffleFinishMs() : reducer.finishMs();
    return mapsEnd - reducer.startMs() > 0.1 * (shuffled - reducer.startMs());
  }

  /** The cost of the user's own function. */
  CostFactor userCost() {
    return side == TaskType.MAP ? CostFactor.MAP_CPU_COST : CostFactor.REDUCE_CPU_COST;
  }

  /** One stretch for each pair of marks, over all classes of tasks. */
  Collection<Stretch> meanStretches() {
    Map<List<Phase>, Stretch> byMarks = new LinkedHashMap<>();
    for (Stretch one : stretches) {
      if (one.weight() > 0) {
        byMarks.merge(List.of(one.from(), one.to()), one, Stretch::with);
      }
    }
    return byMarks.values();
  }

  /** Whether the stretches cover the tasks' whole lives, and the CPU counter does too. */
  boolean hasCpuTime() {
    return tasks.has(Counter.CPU_MILLISECONDS)
        && stretches.stream().filter(one -> one.has(Phase.SETUP)).mapToDouble(Stretch::weight).sum()
            > 0.99;
  }

  double cpuSeconds() {
    return tasks.mean(Counter.CPU_MILLISECONDS) / 1000;
  }
}
