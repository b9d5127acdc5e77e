package io.jobfit.core.sizing;

import java.util.Locale;

/** What a prediction for a node type rests on, from the best to the weakest. */
public enum EvidenceLevel {
  /** The job has run on that type. */
  OWN_RUNS,
  PAIRED_PROFILES,
  TIMINGS,
  SPECIFICATIONS;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
