package io.jobfit.mapreduce.relative;

import io.jobfit.core.pricing.NodeType;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The speed ratio that two types' published figures suggest, which is the weakest evidence.
 *
 * @param cpu the time that a vCPU takes on the target, relative to the source; the others likewise
 */
record SpecificationSpeedRatio(double cpu, double network, double disk, double modelError)
    implements NodeSpeedRatio {

  /** With the source's type unknown, a core is taken to be a core. */
  static NodeSpeedRatio between(@Nullable NodeType source, NodeType target) {
    if (source == null) {
      return new NodeSpeedRatio.Even(1, NodeType.specificationError(null, target));
    }
    double cpu = source.speedRatioTo(target);
    double share = target.vcpus() / (double) source.vcpus();
    return new SpecificationSpeedRatio(
        cpu,
        transfer(cpu, source.networkGbit() * share, target.networkGbit()),
        transfer(cpu, source.diskGbit() * share, target.diskGbit()),
        NodeType.specificationError(source, target));
  }

  /** Moving a byte is taken to be half CPU time, and half a wait for each vCPU's bandwidth. */
  private static double transfer(double cpu, double sourceGbit, double targetGbit) {
    return sourceGbit > 0 && targetGbit > 0 ? (cpu + sourceGbit / targetGbit) / 2 : cpu;
  }

  @Override
  public double ratio(TaskType side, CostFactor factor, Map<CostFactor, Double> measured) {
    return switch (factor) {
      case NETWORK_COST, WRITE_HDFS_IO_COST -> network;
      case READ_HDFS_IO_COST, READ_LOCAL_IO_COST, WRITE_LOCAL_IO_COST -> disk;
      default -> cpu;
    };
  }

  /** An application master mostly waits for heartbeats. */
  @Override
  public double delayRatio() {
    return 1;
  }
}
