package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.mapreduce.cluster.ContainerSizes;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.CostSum;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.HostSpeed;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.Period;
import io.jobfit.mapreduce.profile.CostFactor;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** The fields of a cluster's statistics, in their stored order. */
final class ClusterStatsLayout {
  private ClusterStatsLayout() {}

  static void write(Encoder out, MapReduceClusterStats stats) throws IOException {
    out.map(stats.periods(), Encoder::text, ClusterStatsLayout::writePeriod);
    out.list(stats.workingCodecs(), Encoder::text);
    out.number(stats.largestShuffleBytes()).number(stats.smallestDiskFailureBytes());
    out.map(
        stats.costs(),
        Encoder::name,
        (to, sum) -> to.number(sum.weight()).number(sum.weightedLog()));
  }

  static MapReduceClusterStats read(Decoder in) throws IOException {
    return new MapReduceClusterStats(
        in.map(Decoder::text, ClusterStatsLayout::readPeriod),
        Set.copyOf(in.list(Decoder::text)),
        in.number(),
        in.number(),
        in.map(key -> key.name(CostFactor.class), sum -> new CostSum(sum.number(), sum.number())));
  }

  private static void writePeriod(Encoder out, Period period) throws IOException {
    out.list(period.hosts(), Encoder::text);
    out.number(period.peakMaps()).number(period.peakReduces()).number(period.peakMemoryMb());
    ContainerSizes sizes = period.containers();
    out.number(sizes.leastMb()).number(sizes.stepMb()).number(sizes.largestMb());
    out.map(
        period.speeds(),
        Encoder::text,
        (to, speed) -> to.number(speed.runs()).number(speed.slowRuns()));
  }

  private static Period readPeriod(Decoder in) throws IOException {
    return new Period(
        Set.copyOf(in.list(Decoder::text)),
        in.integer(),
        in.integer(),
        in.number(),
        in.version() < 2
            ? ContainerSizes.UNKNOWN
            : new ContainerSizes(in.integer(), in.integer(), in.integer()),
        in.version() < 2
            ? Map.of()
            : in.map(Decoder::text, from -> new HostSpeed(from.number(), from.number())));
  }
}
