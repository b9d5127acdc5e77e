package io.jobfit.core;

import java.io.Serializable;
import java.time.Duration;

/**
 * How far the inputs of a stored result may move before it is worked out again.
 *
 * @param share by which a cluster's statistics may move. With 0, a result is kept only if nothing
 *     that it rests on has changed
 */
public record Drift(double share) implements Serializable {
  public static final Drift NONE = new Drift(0);
  public static final Drift USUAL = new Drift(0.1);

  /** So few runs are all worked on again in less time than Spark takes to start. */
  private static final long FEW_RUNS = 2000;

  private static final long WEEK_MS = Duration.ofDays(7).toMillis();

  /** The default for a store of this size. */
  public static Drift forStoreOf(long runs) {
    return runs <= FEW_RUNS ? NONE : USUAL;
  }

  public boolean isNone() {
    return share == 0;
  }

  /**
   * Whether a job's result of that time is too old to stand for the runs up to this time. It lasts
   * four to seven days, by the job's key, so that results of one night do not all expire in one.
   */
  public static boolean hasExpired(String key, long resultMs, long nowMs) {
    return nowMs - resultMs >= WEEK_MS - Math.floorMod(key.hashCode(), 4) * (WEEK_MS / 7);
  }

  /** The number of the week that has this time. */
  public static long week(long ms) {
    return Math.floorDiv(ms, WEEK_MS);
  }

  /** How many times 1 must grow by the share to pass this count. The share must not be 0. */
  public long steps(long count) {
    return (long) (Math.log1p((double) count) / Math.log1p(share));
  }

  /** Whether a figure has grown by more than the share. */
  public boolean grew(double before, double now) {
    return now > before * (1 + share);
  }

  /** The same in either direction. */
  public boolean moved(double before, double now) {
    return grew(before, now) || grew(now, before);
  }
}
