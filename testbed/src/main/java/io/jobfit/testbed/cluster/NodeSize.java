package io.jobfit.testbed.cluster;

/** What the cluster's one NodeManager offers. The largest container is the whole node. */
public record NodeSize(int memoryMb, int vcores) {
  /** Room for the application master and two tasks of 384 MB, or three of 256. */
  public static final NodeSize TWO_CORES = new NodeSize(1408, 2);

  static final int MINIMUM_ALLOCATION_MB = 128;
  public static final int APPLICATION_MASTER_MB = 512;
  static final int DEFAULT_TASK_MB = 384;

  public NodeSize {
    int leastMb = APPLICATION_MASTER_MB + DEFAULT_TASK_MB;
    if (memoryMb < leastMb || vcores < 1) {
      throw new IllegalArgumentException(
          "A node needs at least %d MB and 1 vcore to run a task, but has %d MB and %d."
              .formatted(leastMb, memoryMb, vcores));
    }
  }
}
