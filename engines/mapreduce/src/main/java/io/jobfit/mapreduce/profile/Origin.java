package io.jobfit.mapreduce.profile;

/** Where a profile's field came from, strongest first. */
public enum Origin {
  /** A counter or a trace. */
  MEASURED,
  /** Fitted from task times. */
  DERIVED,
  /** Taken from a matched job. */
  BORROWED,
  /** A typical value: nothing in the run bears on it. */
  ASSUMED
}
