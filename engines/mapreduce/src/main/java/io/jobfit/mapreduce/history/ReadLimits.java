package io.jobfit.mapreduce.history;

/** Bounds on what one history file may ask of the reader. All lie well above anything real. */
final class ReadLimits {
  /** For one event, line or string. */
  static final int EVENT_BYTES = 32 << 20;

  /** For comments before a history begins. */
  static final int PREAMBLE_BYTES = 64 << 10;

  static final int SCHEMA_BYTES = 1 << 20;
  static final int NESTING = 32;
  static final int COUNTERS_PER_EVENT = 100_000;
  static final int ATTEMPTS_PER_FILE = 2_000_000;
  static final int JOBS_PER_FILE = 100_000;

  private ReadLimits() {}

  static DamageException passed(String what, int limit) {
    return new DamageException("over the limit of " + limit + " " + what);
  }
}
