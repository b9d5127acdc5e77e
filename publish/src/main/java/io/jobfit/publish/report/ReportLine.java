package io.jobfit.publish.report;

import io.jobfit.store.export.TableDefinition.Position;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One row of the report's data.
 *
 * @param table its section's position in the page
 * @param shard the part of its table that a job's page unpacks, or 0
 * @param job the cluster and key of the family or script that it is about, if any
 * @param team null unless the row itself names one
 * @param json an array of its cells
 */
record ReportLine(
    int table,
    int shard,
    Position position,
    @Nullable String job,
    @Nullable String team,
    String json)
    implements Serializable {
  /** A line's place among all reports. */
  record Slot(int report, int table, int shard, Position position)
      implements Serializable, Comparable<Slot> {
    private static final Comparator<Slot> ORDER =
        Comparator.comparingInt(Slot::report)
            .thenComparingInt(Slot::table)
            .thenComparingInt(Slot::shard)
            .thenComparing(Slot::position);

    @Override
    public int compareTo(Slot other) {
      return ORDER.compare(this, other);
    }
  }

  Tuple2<Slot, String> in(int report) {
    return new Tuple2<>(new Slot(report, table, shard, position), json);
  }
}
