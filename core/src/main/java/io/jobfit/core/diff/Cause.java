package io.jobfit.core.diff;

import java.util.Locale;

/** What can make one run longer than another. */
public enum Cause {
  SETTINGS,
  INPUT,
  /** Its share of the cluster. */
  CAPACITY,
  SLOW_NODES,
  RETRIES,
  SKEW,
  UNEXPLAINED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
