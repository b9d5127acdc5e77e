package io.jobfit.core.sizing;

import java.io.Serializable;
import java.util.Map;

/**
 * The files of a job's input, as a listing shows them.
 *
 * @param splittable how many files there are of each size, to two digits
 * @param unsplittable the count of files that one map must read whole, such as gzip's
 * @param compressedBytes of all bytes, those in files whose names show a codec
 * @param blockBytes 0 where the file system has no blocks
 */
public record InputLayout(
    long bytes,
    Map<Long, Long> splittable,
    long unsplittable,
    long compressedBytes,
    long blockBytes)
    implements Serializable {
  public InputLayout {
    splittable = Map.copyOf(splittable);
  }

  public long files() {
    return unsplittable + splittable.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The splits of at most this size, of which a file's last may run over by {@code slop}. */
  public double splits(double limitBytes, double slop) {
    double splits = (double) unsplittable;
    for (Map.Entry<Long, Long> size : splittable.entrySet()) {
      splits += size.getValue() * Math.max(1, Math.ceil(size.getKey() / limitBytes - slop));
    }
    return splits;
  }
}
