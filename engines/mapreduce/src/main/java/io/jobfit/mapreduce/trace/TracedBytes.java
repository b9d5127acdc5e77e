package io.jobfit.mapreduce.trace;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Trace;

/** The bytes that a profiled task moved, by its trace where that says more than its counters. */
final class TracedBytes {
  /** A key's and a value's length take a byte each in a spill file, unless they are long. */
  static final double FRAMING_BYTES = 2;

  private TracedBytes() {}

  /** A map's input, uncompressed as far as anything tells. */
  static double rawInputBytes(Attempt map) {
    double raw = map.probed(Probe.INPUT_RAW_BYTES);
    raw = raw > 0 ? raw : map.count(Counter.MAP_INPUT_BYTES);
    return raw > 0 ? raw : Tasks.inputBytes(map);
  }

  static double rawOutputBytes(Attempt task) {
    double raw = task.probed(Probe.OUTPUT_RAW_BYTES);
    return raw > 0 ? raw : Tasks.writtenBytes(task);
  }

  /** Hadoop 0.20's counter can miss the last copies, so a trace's own count comes first. */
  static double fetchedBytes(Attempt reducer) {
    Trace trace = reducer.trace();
    return trace != null && trace.fetchedBytes() > 0
        ? trace.fetchedBytes()
        : reducer.count(Counter.REDUCE_SHUFFLE_BYTES);
  }

  /**
   * Intermediate data written to disk. The counter also includes the job's configuration, but all
   * that a task spills is read back, except for a map's final file.
   */
  static double localBytesWritten(Attempt task) {
    double written = task.count(Counter.FILE_BYTES_WRITTEN);
    double read = task.count(Counter.FILE_BYTES_READ);
    if (task.kind() == Attempt.Kind.REDUCE) {
      return Math.min(written, read);
    }
    if (task.probed(Probe.SPILLS) == 1) {
      return task.probed(Probe.SPILL_BYTES);
    }
    double kept = task.counters().get(Counter.MAP_OUTPUT_MATERIALIZED_BYTES, Long.MAX_VALUE);
    return Math.min(written, read + kept);
  }
}
