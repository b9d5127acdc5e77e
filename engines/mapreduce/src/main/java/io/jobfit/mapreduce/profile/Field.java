package io.jobfit.mapreduce.profile;

import java.io.Serializable;

/** One number of a profile, and where it came from. */
public record Field(double value, Origin origin) implements Serializable {
  public Field {
    if (!Double.isFinite(value) || value < 0) {
      throw new IllegalArgumentException("A profile field cannot be " + value);
    }
  }
}
