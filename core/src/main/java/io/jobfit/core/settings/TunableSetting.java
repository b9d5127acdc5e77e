package io.jobfit.core.settings;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A setting that an engine models. */
public interface TunableSetting extends Serializable {
  /** Every spelling of its key, today's first. */
  List<String> keys();

  /** Whether a near miss of its key is likelier a typo than another real key. */
  boolean isSuggestedForTypos();

  /** The setting whose effective value this one decides, so that pinning that locks this too. */
  Optional<TunableSetting> steers();

  /**
   * Checks one of the values that a user lists for it.
   *
   * @throws BadInputException if the engine would reject the value, or it would set nothing
   */
  void check(String key, String value);
}
