package io.jobfit.store.export;

import java.io.Serializable;
import java.time.Duration;

/**
 * Where a run, profile or file stands in a history table, and what shows that it has changed.
 *
 * @param key its job id or path
 * @param timeMs what decides its day, or {@link #UNDATED}
 */
public record HistoryKey(String cluster, long timeMs, String key, long digest)
    implements Serializable {
  public static final long UNDATED = Long.MIN_VALUE;
  private static final long DAY_MS = Duration.ofDays(1).toMillis();

  /** In UTC, from 1970, or {@link #UNDATED}. */
  public long epochDay() {
    return timeMs == UNDATED ? UNDATED : Math.floorDiv(timeMs, DAY_MS);
  }
}
