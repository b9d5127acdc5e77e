package io.jobfit.core.pricing;

import io.jobfit.core.cluster.ClusterSpec;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A kind of machine. A figure that is not known is 0.
 *
 * @param cores physical ones, which may each carry two vCPUs
 * @param yarnMb the memory that YARN hands out
 * @param speed of one thread, on any scale that the catalogue's types share
 * @param offered whether it is current and runs Hadoop, so that {@code "*"} includes it
 */
public record NodeType(
    String name,
    int vcpus,
    int cores,
    double ramGib,
    int yarnMb,
    double speed,
    double networkGbit,
    double diskGbit,
    CatalogueSlots slots,
    double usdPerHour,
    boolean offered)
    implements Serializable {
  /** The catalogue's columns for Hadoop 1. */
  public record CatalogueSlots(int maps, int reduces, int heapMb) implements Serializable {}

  /** Two threads on one core do about 1.3 times the work of one. */
  private static final double SHARE_OF_A_THREAD = 0.65;

  private static final double ERROR_ACROSS_FAMILIES = 0.15;
  private static final double ERROR_WITHOUT_A_SOURCE = 0.25;

  /** What comes before the size, such as m5. */
  public String family() {
    return name.split("\\.", 2)[0];
  }

  /** Where the catalogue is silent, what EMR leaves to YARN: three quarters, or all but 8 GB. */
  public int memoryForTasksMb() {
    return yarnMb > 0 ? yarnMb : (int) (1024 * Math.max(0.75 * ramGib, ramGib - 8));
  }

  /** The work that a vCPU does on a busy node, relative to one of another type's. */
  public double speedRatioTo(NodeType other) {
    double thread = speed > 0 && other.speed > 0 ? speed / other.speed : 1;
    return cores > 0 && other.cores > 0 ? thread * threadShare() / other.threadShare() : thread;
  }

  private double threadShare() {
    return cores < vcpus ? SHARE_OF_A_THREAD : 1;
  }

  /** A YARN cluster of this type, of any size. */
  public ClusterSpec withContainers() {
    return new ClusterSpec(name, null, memoryForTasksMb(), vcpus, name, null, null, null);
  }

  /** The same for Hadoop 1. */
  public ClusterSpec withSlots() {
    int maps = slots.maps() > 0 ? slots.maps() : vcpus;
    int reduces = slots.reduces() > 0 ? slots.reduces() : Math.max(1, vcpus / 2);
    int heapMb = slots.heapMb() > 0 ? slots.heapMb() : memoryForTasksMb() / (maps + reduces);
    return new ClusterSpec(name, null, null, vcpus, name, maps, reduces, heapMb);
  }

  NodeType withSpeed(double other) {
    return new NodeType(
        name,
        vcpus,
        cores,
        ramGib,
        yarnMb,
        other,
        networkGbit,
        diskGbit,
        slots,
        usdPerHour,
        offered);
  }

  /**
   * The deviation, in the logarithm, of a time that is moved between two types by their
   * specifications.
   */
  public static double specificationError(@Nullable NodeType source, NodeType target) {
    if (source == null) {
      return ERROR_WITHOUT_A_SOURCE;
    }
    return source.family().equals(target.family())
        ? ERROR_ACROSS_FAMILIES / 2
        : Math.hypot(ERROR_ACROSS_FAMILIES, Math.log(source.speedRatioTo(target)) / 4);
  }
}
