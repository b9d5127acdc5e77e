package io.jobfit.publish.history;

import io.jobfit.store.export.HistoryKey;
import java.io.Serializable;

/**
 * What a part's rows come to. It is the same in whatever order they are added.
 *
 * @param digest the sum of the rows' digests
 */
record PartContent(long rows, long digest, String firstKey, String lastKey, long latestMs)
    implements Serializable {
  static PartContent of(HistoryKey row) {
    return new PartContent(1, row.digest(), row.key(), row.key(), row.timeMs());
  }

  PartContent plus(PartContent other) {
    return new PartContent(
        rows + other.rows,
        digest + other.digest,
        firstKey.compareTo(other.firstKey) <= 0 ? firstKey : other.firstKey,
        lastKey.compareTo(other.lastKey) >= 0 ? lastKey : other.lastKey,
        Math.max(latestMs, other.latestMs));
  }
}
