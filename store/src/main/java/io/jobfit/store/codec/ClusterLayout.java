package io.jobfit.store.codec;

import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterEvidence.CostSum;
import io.jobfit.core.cluster.ClusterEvidence.Period;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ContainerSizes;
import io.jobfit.core.profile.CostFactor;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** The fields of a cluster's declaration and of its survey, in their stored order. */
final class ClusterLayout {
  private ClusterLayout() {}

  static void writeSpec(Encoder out, ClusterSpec spec) throws IOException {
    Encoder.Writer<Integer> integer = (to, value) -> to.number(value);
    out.text(spec.name());
    out.optional(spec.nodes(), integer);
    out.optional(spec.memoryMb(), integer);
    out.optional(spec.vcores(), integer);
    out.optional(spec.nodeType(), Encoder::text);
    out.optional(spec.mapSlots(), integer);
    out.optional(spec.reduceSlots(), integer);
    out.optional(spec.taskHeapMb(), integer);
  }

  static ClusterSpec readSpec(Decoder in) throws IOException {
    return new ClusterSpec(
        in.text(),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::text),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer));
  }

  static void writeEvidence(Encoder out, ClusterEvidence evidence) throws IOException {
    out.map(evidence.periods(), Encoder::text, ClusterLayout::writePeriod);
    out.list(evidence.workingCodecs(), Encoder::text);
    out.number(evidence.largestShuffleBytes()).number(evidence.smallestDiskFailureBytes());
    out.map(
        evidence.costs(),
        Encoder::name,
        (to, sum) -> to.number(sum.weight()).number(sum.weightedLog()));
  }

  static ClusterEvidence readEvidence(Decoder in) throws IOException {
    return new ClusterEvidence(
        in.map(Decoder::text, ClusterLayout::readPeriod),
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
            : in.map(
                Decoder::text,
                from -> new ClusterEvidence.HostSpeed(from.number(), from.number())));
  }
}
