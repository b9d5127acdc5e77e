package io.jobfit.dag.run;

import java.io.Serializable;

/** The files that a stage scanned, with their whole size. */
public record ScannedFiles(long count, long bytes) implements Serializable {
  public ScannedFiles plus(ScannedFiles other) {
    return new ScannedFiles(count + other.count, bytes + other.bytes);
  }

  public double meanBytes() {
    return bytes / (double) Math.max(1, count);
  }
}
