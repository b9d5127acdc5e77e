package io.jobfit.dag.run;

import java.io.Serializable;

/** The files that a stage scanned, with their whole size. */
public record InputFiles(long count, long bytes) implements Serializable {
  public InputFiles plus(InputFiles other) {
    return new InputFiles(count + other.count, bytes + other.bytes);
  }

  public double meanBytes() {
    return bytes / (double) Math.max(1, count);
  }
}
