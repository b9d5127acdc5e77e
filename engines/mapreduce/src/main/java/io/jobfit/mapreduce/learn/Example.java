package io.jobfit.mapreduce.learn;

import java.io.Serializable;
import java.util.Arrays;

/** Some features, and the answer that a model should give for them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Example(double[] features, double label) implements Serializable {
  /** The same for examples with the same numbers. */
  @Override
  public String toString() {
    return Arrays.toString(features) + " " + label;
  }
}
