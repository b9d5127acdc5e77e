package io.jobfit.tuner;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** The tuner's own settings. */
final class Options {
  static final String ADVICE = "jobfit.tuner.advice";
  static final String MODE = "jobfit.tuner.mode";
  static final String CLUSTER = "jobfit.tuner.cluster";
  static final String PINNED = "jobfit.tuner.pinned";
  static final String PROFILER = "jobfit.tuner.profiler";
  static final String STOP_FILE = "jobfit.tuner.stop-file";
  static final String MAX_AGE_HOURS = "jobfit.tuner.max-age-hours";
  static final String TIMEOUT_MS = "jobfit.tuner.timeout-ms";

  private static final double DEFAULT_MAX_AGE_HOURS = 72;
  private static final long DEFAULT_TIMEOUT_MS = 2000;

  private static final int LISTING_TIMEOUTS = 5;

  /** A cloud's client takes seconds to load and to find its credentials. */
  private static final long CLOUD_TIMEOUT_MS = 15_000;

  private static final Pattern CLOUD = Pattern.compile("(s3[an]?|gs|abfss?|wasbs?)://");

  enum Mode {
    APPLY,
    DRY_RUN,
    OFF
  }

  private Options() {}

  static Mode mode(Configuration conf) throws Decline {
    String text = conf.getTrimmed(MODE, "apply");
    try {
      return Mode.valueOf(text.toUpperCase(Locale.ROOT).replace('-', '_'));
    } catch (IllegalArgumentException e) {
      throw new Decline(MODE + " is \"" + text + "\", and must be apply, dry-run or off", e);
    }
  }

  static long maxAgeMs(Configuration conf) {
    return (long) (conf.getDouble(MAX_AGE_HOURS, DEFAULT_MAX_AGE_HOURS) * 3_600_000);
  }

  static long timeoutMs(Configuration conf) {
    boolean inCloud = CLOUD.matcher(conf.getTrimmed(ADVICE, "")).lookingAt();
    return conf.getLong(TIMEOUT_MS, inCloud ? CLOUD_TIMEOUT_MS : DEFAULT_TIMEOUT_MS);
  }

  /**
   * A listing of many partitions takes longer than the advice may, and the job makes one anyway.
   */
  static long listingTimeoutMs(Configuration conf) {
    return LISTING_TIMEOUTS * timeoutMs(conf);
  }
}
