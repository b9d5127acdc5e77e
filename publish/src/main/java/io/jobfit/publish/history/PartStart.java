package io.jobfit.publish.history;

import io.jobfit.store.export.HistoryKey;
import java.io.Serializable;
import java.util.Comparator;
import java.util.NavigableSet;

/**
 * Where a part of a history table begins: with a day of a cluster, or at a key within it.
 *
 * @param key empty for the first part of the day
 */
record PartStart(String cluster, long epochDay, String key)
    implements Serializable, Comparable<PartStart> {
  private static final Comparator<PartStart> ORDER =
      Comparator.comparing(PartStart::cluster)
          .thenComparingLong(PartStart::epochDay)
          .thenComparing(PartStart::key);

  static PartStart at(HistoryKey row) {
    return new PartStart(row.cluster(), row.epochDay(), row.key());
  }

  /** That of the part that has this row, given the starts within days. */
  static PartStart of(HistoryKey row, NavigableSet<PartStart> cuts) {
    PartStart cut = cuts.floor(at(row));
    return cut != null && cut.epochDay == row.epochDay() && cut.cluster.equals(row.cluster())
        ? cut
        : new PartStart(row.cluster(), row.epochDay(), "");
  }

  @Override
  public int compareTo(PartStart other) {
    return ORDER.compare(this, other);
  }
}
