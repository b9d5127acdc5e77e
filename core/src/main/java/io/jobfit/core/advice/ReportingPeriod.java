package io.jobfit.core.advice;

import java.io.Serializable;
import java.time.Duration;

/** The days that all of a cluster's daily figures are taken over: its latest five weeks of runs. */
public record ReportingPeriod(long firstMs, long lastMs) implements Serializable {
  public static final int MOST_DAYS = 35;
  static final long DAY_MS = Duration.ofDays(1).toMillis();

  /** Whether a run that started then is of the period that ends with a run at this time. */
  public static boolean reaches(long lastMs, long startMs) {
    return startMs <= lastMs && lastMs - startMs < MOST_DAYS * DAY_MS;
  }

  public boolean contains(long startMs) {
    return startMs >= firstMs && startMs <= lastMs;
  }

  /** A day that has begun counts whole, so ten nightly runs make ten days. */
  public int days() {
    return (int) (Math.max(0, lastMs - firstMs) / DAY_MS) + 1;
  }

  /** The start of its last 24 hours. The run of the night before is not in them. */
  public long lastDayMs() {
    return lastMs - DAY_MS + 1;
  }
}
