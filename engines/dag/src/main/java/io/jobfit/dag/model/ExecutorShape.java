package io.jobfit.dag.model;

/**
 * One executor's slots and memory.
 *
 * @param executionBytes the most that its tasks can hold together before they spill
 * @param storageBytes the most that it can cache
 * @param protectedBytes how much of the cache stays even though tasks need that memory
 */
public record ExecutorShape(
    int slots,
    double heapBytes,
    double executionBytes,
    double storageBytes,
    double protectedBytes) {
  /** However much is asked of a heap, the collector is taken to have this share of it free. */
  private static final double LEAST_FREE_SHARE = 0.1;

  public ExecutorShape {
    if (slots < 1 || !(heapBytes > 0)) {
      throw new IllegalArgumentException(
          "No executor can have %d slots and a heap of %s bytes".formatted(slots, heapBytes));
    }
  }

  /** What each task can hold while all slots are busy. */
  double bytesPerTask(double cachedBytes) {
    return (executionBytes - Math.min(cachedBytes, protectedBytes)) / slots;
  }

  /**
   * Collections come as often as the tasks fill the free heap, and each one stops them all. Heap
   * that the collector never takes makes no difference.
   */
  double collectionRate(double cachedBytes, double taskBytes, double usedBytesPerSlot) {
    double heap = Math.min(heapBytes, slots * usedBytesPerSlot);
    return slots / Math.max(heap - cachedBytes - slots * taskBytes, LEAST_FREE_SHARE * heap);
  }
}
