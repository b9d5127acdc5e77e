package io.jobfit.publish.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.publish.format.SortedValues;
import io.jobfit.store.export.TableDefinition.Position;
import java.io.Serializable;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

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
  /**
   * Its group has the report's number in the upper half, and its shard's place in the page in the
   * lower.
   */
  Row in(int report) {
    return SortedValues.row(
        ((long) report << Integer.SIZE) + (long) table * ReportSection.SHARDS + shard,
        position,
        json.getBytes(UTF_8));
  }
}
