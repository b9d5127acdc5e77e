package io.jobfit.store.row;

import io.jobfit.core.advice.Recommendation;
import java.io.Serializable;

/** One version of a subject's advice, and what has become of it. */
public record StoredAdvice(Recommendation advice, String state) implements Serializable {
  /** The state that every version starts in. */
  public static final String PROPOSED = "proposed";
}
