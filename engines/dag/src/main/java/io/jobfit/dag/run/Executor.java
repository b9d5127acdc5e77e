package io.jobfit.dag.run;

import io.jobfit.core.run.Failure;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A JVM that ran tasks, or could have.
 *
 * @param slots the tasks that it can run at once
 * @param containerMb heap, overhead and any other memory that it reserves; null if the log does not
 *     show it
 * @param endMs when it left, or the run's end
 * @param loss why it was lost; {@code NONE} if it stayed or was released
 * @param busyMs the exact sum of its task attempts' times
 * @param peakHeapBytes with garbage; null if not measured
 * @param peakStorageBytes the most of the heap that cached blocks and broadcasts took; null if not
 *     measured
 */
public record Executor(
    String id,
    String host,
    int slots,
    @Nullable Integer containerMb,
    long startMs,
    long endMs,
    Failure loss,
    long busyMs,
    @Nullable Long peakHeapBytes,
    @Nullable Long peakStorageBytes)
    implements Serializable {
  /** How long it lived. */
  public double seconds() {
    return (endMs - startMs) / 1000.0;
  }
}
