package io.jobfit.profiler.agent;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/**
 * How much of the heap the task holds on to: what has survived a collection, without the sort
 * buffer. No collection is forced, since that would change the task's timing, so this is coarse.
 */
final class Heap {
  private final long sortBufferBytes;
  private long level;

  Heap(long sortBufferBytes) {
    this.sortBufferBytes = sortBufferBytes;
    long survived = survivedBytes();
    Runtime runtime = Runtime.getRuntime();
    level = survived > 0 ? survived : runtime.totalMemory() - runtime.freeMemory();
  }

  /** The most that has been seen so far. */
  long level() {
    return level;
  }

  /** By how much the level has risen since the last call. */
  long growth() {
    long survived = survivedBytes();
    long held = survived >= sortBufferBytes ? survived - sortBufferBytes : survived;
    long growth = Math.max(0, held - level);
    level += growth;
    return growth;
  }

  private static long survivedBytes() {
    long bytes = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden")) {
        bytes += pool.getUsage().getUsed();
      }
    }
    return bytes;
  }
}
