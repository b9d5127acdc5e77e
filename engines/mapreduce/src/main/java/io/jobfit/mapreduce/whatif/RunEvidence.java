package io.jobfit.mapreduce.whatif;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.ClusterInference;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.SchedulerDelays;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.schedule.Delays;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run shows of its job and its cluster, before any one {@link Explanation} is chosen. */
record RunEvidence(
    Observation observation,
    Cluster cluster,
    Dataflow data,
    Splits splits,
    Delays delays,
    ContainerPool pool,
    MapReduceClusterStats stats,
    SideEvidence maps,
    @Nullable SideEvidence reducers) {
  static RunEvidence of(Observation observed, ClusterContext context) {
    Cluster cluster = ClusterInference.of(observed, context);
    Dataflow data = Dataflow.of(observed, ProfilerMeasurements.inputs(observed));
    Delays delays = SchedulerDelays.of(observed);
    return of(
        observed,
        cluster,
        data,
        new Splits(observed),
        delays,
        ContainerPool.of(observed, cluster, delays),
        MapReduceClusterStats.of(context),
        1);
  }

  private static RunEvidence of(
      Observation observed,
      Cluster cluster,
      Dataflow data,
      Splits splits,
      Delays delays,
      ContainerPool pool,
      MapReduceClusterStats stats,
      double coreShare) {
    SideEvidence maps = SideEvidence.ofMaps(observed, data, cluster.cores(), coreShare, stats);
    return new RunEvidence(
        observed,
        cluster,
        data,
        splits,
        delays,
        pool,
        stats,
        maps,
        observed.run().reduces() == 0
            ? null
            : SideEvidence.ofReducers(observed, data, cluster, coreShare, stats, maps.traces()));
  }

  /** The same times, read as those of tasks that had only this share of each node's cores. */
  RunEvidence withCoreShare(double share) {
    return share == 1 ? this : of(observation, cluster, data, splits, delays, pool, stats, share);
  }

  Bottlenecks bottlenecks() {
    List<Reading> readings = new ArrayList<>(Reading.of(maps, observation.run().generation()));
    if (reducers != null) {
      readings.addAll(Reading.of(reducers, observation.run().generation()));
    }
    return Bottlenecks.of(readings, stats);
  }
}
