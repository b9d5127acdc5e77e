package io.jobfit.spark.events;

/** From an application's start to its end, as times of day. */
record Span(long startMs, long endMs) {
  long durationMs() {
    return Math.max(0, endMs - startMs);
  }

  /** The time since the start, kept within the span. */
  long since(long timeMs) {
    return Math.max(0, Math.min(timeMs, endMs) - startMs);
  }
}
