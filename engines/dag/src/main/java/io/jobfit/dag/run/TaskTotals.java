package io.jobfit.dag.run;

import java.io.Serializable;

/**
 * Sums over task attempts. A figure that the log lacks is 0.
 *
 * @param durationMs from launch to finish, which is how long they took up a slot
 * @param runMs of that, in the task's own code, with its garbage collection and its wait for
 *     fetches
 * @param inputBytes read from files, and by Spark from the cache too
 * @param memorySpillBytes the size in memory of what was spilled
 * @param peakExecutionBytes not a sum: the most that any one held for sorts, joins and aggregations
 */
public record TaskTotals(
    int count,
    long durationMs,
    long runMs,
    long cpuMs,
    long gcMs,
    long deserializeMs,
    long fetchWaitMs,
    long inputBytes,
    long inputRecords,
    long shuffleReadBytes,
    long shuffleReadRecords,
    long shuffleWriteBytes,
    long outputBytes,
    long memorySpillBytes,
    long diskSpillBytes,
    long peakExecutionBytes)
    implements Serializable {
  public static final TaskTotals NONE =
      new TaskTotals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public TaskTotals plus(TaskTotals other) {
    return new TaskTotals(
        count + other.count,
        durationMs + other.durationMs,
        runMs + other.runMs,
        cpuMs + other.cpuMs,
        gcMs + other.gcMs,
        deserializeMs + other.deserializeMs,
        fetchWaitMs + other.fetchWaitMs,
        inputBytes + other.inputBytes,
        inputRecords + other.inputRecords,
        shuffleReadBytes + other.shuffleReadBytes,
        shuffleReadRecords + other.shuffleReadRecords,
        shuffleWriteBytes + other.shuffleWriteBytes,
        outputBytes + other.outputBytes,
        memorySpillBytes + other.memorySpillBytes,
        diskSpillBytes + other.diskSpillBytes,
        Math.max(peakExecutionBytes, other.peakExecutionBytes));
  }

  /** The same with other times. */
  public TaskTotals timed(long newDurationMs, long newRunMs, long newFetchWaitMs) {
    return new TaskTotals(
        count,
        newDurationMs,
        newRunMs,
        cpuMs,
        gcMs,
        deserializeMs,
        newFetchWaitMs,
        inputBytes,
        inputRecords,
        shuffleReadBytes,
        shuffleReadRecords,
        shuffleWriteBytes,
        outputBytes,
        memorySpillBytes,
        diskSpillBytes,
        peakExecutionBytes);
  }

  public long readBytes() {
    return inputBytes + shuffleReadBytes;
  }
}
