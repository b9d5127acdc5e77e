package io.jobfit.mapreduce.cluster;

import java.io.Serializable;
import java.math.BigInteger;

/**
 * What the ResourceManager has granted, whatever a client's configuration says of it. Each is 0 if
 * no run shows it.
 *
 * @param stepMb every grant was a multiple of this, so such a request is granted as it is
 */
public record ContainerSizes(int leastMb, int stepMb, int largestMb) implements Serializable {
  public static final ContainerSizes UNKNOWN = new ContainerSizes(0, 0, 0);

  public ContainerSizes merge(ContainerSizes other) {
    return new ContainerSizes(
        leastMb == 0 || other.leastMb == 0
            ? leastMb + other.leastMb
            : Math.min(leastMb, other.leastMb),
        BigInteger.valueOf(stepMb).gcd(BigInteger.valueOf(other.stepMb)).intValue(),
        Math.max(largestMb, other.largestMb));
  }
}
